import { Construct } from 'constructs';
import { BindingConsumer, BindingSource, IBindable } from '../core/binding';
import { ObjectRef, SecretKeyRef, SecretRef } from '../core/references';
import { Resource, ResourceProps } from '../core/resource';
import { Kind, SECRET } from '../manifest/kind';

const CORE_SECRET: Kind = { ...SECRET, plural: 'secrets', versions: ['v1'], namespaced: true };
const SECRET_KEY = /^(?!\.$|\.\.)[\w.-]{1,253}$/;

/** The props of a `BindingSecret`. Each entry becomes a file of that name. */
export interface BindingSecretProps extends ResourceProps {
  /** The kind of service, such as `postgresql`. Apps look their bindings up by it. */
  readonly type: string;

  /**
   * Who runs the service, such as `bitnami`.
   *
   * @default - no such entry
   */
  readonly provider?: string;

  /**
   * A DNS name or an IP address.
   *
   * @default - no such entry
   */
  readonly host?: string;

  /**
   * The port's number.
   *
   * @default - no such entry
   */
  readonly port?: number;

  /**
   * The service's address as a URI.
   *
   * @default - no such entry
   */
  readonly uri?: string;

  /**
   * The name to log in with.
   *
   * @default - no such entry
   */
  readonly username?: string;

  /**
   * The password. It is written to the manifest as it is.
   *
   * @default - no such entry
   */
  readonly password?: string;

  /**
   * The database's name. Client libraries read this entry, though the specification does not list it.
   *
   * @default - no such entry
   */
  readonly database?: string;

  /**
   * A chain of X.509 certificates in PEM.
   *
   * @default - no such entry
   */
  readonly certificates?: string;

  /**
   * A private key in PEM, for the entry `private-key`. It is written to the manifest as it is.
   *
   * @default - no such entry
   */
  readonly privateKey?: string;

  /**
   * Further entries. The specification advises names of lower-case letters, digits, `-` and `.`.
   *
   * @default - none
   */
  readonly entries?: { [name: string]: string };

  /**
   * The Secret's own `type` field. An empty string writes none.
   *
   * @default - `servicebinding.io/<type>`
   */
  readonly secretType?: string;
}

/**
 * A Secret with the entries that the Service Binding specification names.
 *
 * @example
 * const search = new servicebinding.BindingSecret(chart, 'Search', { type: 'elasticsearch', host: 'search.example.org', port: 9200 });
 * new servicebinding.ServiceBinding(chart, 'ApiSearch', {
 *   service: search,
 *   workload: servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api'),
 * });
 */
export class BindingSecret extends Resource implements IBindable {
  private readonly entries: Record<string, string>;

  constructor(scope: Construct, id: string, props: BindingSecretProps) {
    super(scope, id);
    const { type, provider, host, port, uri, username, password, database, certificates, privateKey, secretType } = props;
    const refuse = (problem: string): never => {
      throw new Error(`${this.node.path}: ${problem}`);
    };
    if (!type) refuse('apps ignore a binding without a type; set one, such as "postgresql"');
    if (port !== undefined && !(Number.isInteger(port) && port >= 1 && port <= 65535)) refuse(`port must be a whole number from 1 to 65535, got ${port}`);

    const wellKnown = { type, provider, host, 'port': port?.toString(), uri, username, password, database, certificates, 'private-key': privateKey };
    const given = Object.fromEntries(Object.entries(wellKnown).filter((entry): entry is [string, string] => entry[1] !== undefined));
    for (const name of Object.keys(props.entries ?? {})) {
      if (Object.hasOwn(given, name)) refuse(`the entry "${name}" is given both as a prop and in entries; keep one of them`);
      if (!SECRET_KEY.test(name)) refuse(`${JSON.stringify(name)} cannot name an entry of a Secret; use up to 253 letters, digits, "-", "_" or "."`);
    }
    this.entries = { ...props.entries, ...given };

    this._define({
      kind: CORE_SECRET,
      props,
      body: () => ({ type: (secretType ?? `servicebinding.io/${type}`) || undefined, stringData: this.entries }),
    });
  }

  /** One of the entries, for a container's env. */
  public key(key: string): SecretKeyRef {
    if (!Object.hasOwn(this.entries, key)) throw new Error(`${this.node.path} has no entry ${JSON.stringify(key)}; it has ${Object.keys(this.entries).join(', ')}`);
    return SecretRef.fromName(this.name).key(key);
  }

  public bindTo(_consumer: BindingConsumer): BindingSource {
    return { service: ObjectRef.of(this.apiObject) };
  }
}

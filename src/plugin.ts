import { createRegistry } from './catalog';
import { fitForHelm } from './manifest/helm-chart';
import { InputError } from './manifest/input-error';
import { Document, formatIdentity, identify } from './manifest/manifest';
import { groupBy } from './manifest/maps';
import { printable } from './manifest/printable';
import { Config } from './tools/config';
import { additionsFrom, inputFrom, layoutOf, previousFrom, statementFrom } from './tools/sources';
import { ConflictScope } from './tools/validation';
import { validate } from './validation/engine';
import { Finding, ValidationReport } from './validation/finding';
import { didYouMean, quote } from './validation/wording';

/** The `properties` of the plugin's entry in `cdk8s.yaml`. */
export interface ValidationPluginProps {
  /**
   * Whether warnings fail the synth too.
   *
   * @default - as the config file says, or else false
   */
  readonly strict?: boolean;

  /**
   * Files and folders with the manifests that were last applied, or with an export from the cluster.
   *
   * @default - every object is judged as a create
   */
  readonly previous?: string[];

  /**
   * The cluster's infrastructure platform, such as `aws`.
   *
   * @default - the checks take the platform from the `kind` of each Machine API provider value
   */
  readonly platform?: string;

  /**
   * The OpenShift release to judge by, such as `"4.18"`.
   *
   * @default - that of each file's cluster in the config file, or else the newest
   */
  readonly openshift?: string;

  /**
   * The Gardener release to judge by, such as `"1.135"`.
   *
   * @default - that of each file's cluster in the config file, or else the newest
   */
  readonly gardener?: string;

  /**
   * The facts file of the one cluster that all objects go to.
   *
   * @default - the facts of each file's cluster in the config file, if it has any
   */
  readonly cluster?: string;

  /**
   * Files and folders with CRDs or OpenAPI v3 documents.
   *
   * @default - as the config file says, or else none
   */
  readonly schemas?: string[];

  /**
   * Whether an object of a kind without a schema is an error.
   *
   * @default - as the config file says, or else false
   */
  readonly requireSchemas?: boolean;

  /**
   * Files and folders with ValidatingAdmissionPolicies, their bindings and their parameters.
   *
   * @default - as the config file says, or else none
   */
  readonly policies?: string[];

  /**
   * The config file.
   *
   * @default - `cdk8s-platform.yaml` in the app's folder, or in the nearest folder above it within the git repository
   */
  readonly config?: string;

  /**
   * Which objects go to one cluster: those of a `file`, those of a `folder`, or `all`.
   *
   * @default - as the config file says, or else `file`
   */
  readonly scope?: ConflictScope;
}

/** The part of cdk8s-cli's `ValidationContext` that is used. Declaring it here spares users a dependency on cdk8s-cli. */
interface Context {
  readonly manifests: readonly string[];
  readonly report: {
    addViolation(violation: {
      ruleName: string;
      recommendation: string;
      fix: string;
      violatingResources: { resourceName: string; locations: string[]; manifestPath: string }[];
    }): void;
    submit(status: 'success' | 'failure', metadata?: Record<string, string>): void;
  };
}

const PROPERTIES: readonly (keyof ValidationPluginProps)[] = [
  'strict', 'previous', 'platform', 'openshift', 'gardener', 'cluster', 'schemas', 'requireSchemas', 'policies', 'config', 'scope',
];

/** Checks what `cdk8s synth` wrote. Name it under `validations:` in `cdk8s.yaml`; the app itself needs no change. */
export class ValidationPlugin {
  constructor(private readonly props: ValidationPluginProps = {}) {}

  /**
   * Called by cdk8s-cli.
   *
   * @param context cdk8s-cli's `ValidationContext`
   */
  public validate(context: any): void { // eslint-disable-line @typescript-eslint/no-explicit-any
    const { manifests, report }: Context = context;
    let documents: Document[];
    let result: ValidationReport;
    let strict: boolean | undefined;
    try {
      checkProperties(this.props);
      const config = configOf(this.props);
      const { previous, cluster: clusterFile, scope = config?.options.scope } = this.props;
      const reading = { scope, layout: layoutOf(clusterFile, config) };
      const { schemas = config?.options.schemas, policies = config?.options.policies, requireSchemas = config?.options.requireSchemas } = this.props;
      const additions = additionsFrom({ schemas: [schemas ?? []].flat(), policies: [policies ?? []].flat(), requireSchemas });
      const registry = createRegistry().with(additions);
      strict = this.props.strict ?? config?.options.strict;
      documents = inputFrom(registry, manifests, { ...reading, allowEmpty: 'path' }).documents.map(document => ({ ...document, synthesized: true }));
      result = validate(registry, documents, {
        rules: config?.loadRules(),
        cluster: statementFrom({ ...this.props, clusterFile }),
        previous: previousFrom(registry, { previousPaths: previous ? [previous].flat() : undefined }, { ...reading, replacedBy: manifests }),
      }).report;
      fitForHelm(manifests);
    } catch (error) {
      // cdk8s-cli would print a stack trace.
      if (error instanceof InputError) return report.submit('failure', { Error: error.message });
      throw error;
    }

    const namesakes = groupBy(documents, document => identify(document.manifest).name);
    for (const finding of result.findings) {
      const { rule, severity, object, path, message, hint, file = '', line } = finding;
      report.addViolation({
        ruleName: rule,
        recommendation: printable(`${severity}: ${formatIdentity(object)} at line ${line}: ${message}`),
        fix: printable(hint),
        violatingResources: [{ resourceName: printable(resourceNameOf(finding, namesakes)), locations: [printable(path)], manifestPath: file }],
      });
    }
    for (const { id, message } of result.notices) process.stderr.write(`notice: ${printable(message)} [${id}]\n`);
    const { errors, warnings } = result.summary;
    const counts = Object.entries(result.summary).map(([name, count]) => [name[0].toUpperCase() + name.slice(1), String(count)]);
    report.submit(errors > 0 || (strict && warnings > 0) ? 'failure' : 'success', Object.fromEntries(counts));
  }
}

function configOf({ config }: ValidationPluginProps): Config | undefined {
  return config === undefined ? Config.find() : new Config(config);
}

/** The properties come from YAML, so nothing has checked their types. */
function checkProperties(props: ValidationPluginProps): void {
  const refuse = (name: keyof ValidationPluginProps, expected: string): never => {
    throw new InputError(`the property ${name} must be ${expected}, got ${quote(props[name])}`);
  };
  for (const name of Object.keys(props)) {
    if (!PROPERTIES.some(known => known === name)) throw new InputError(`unknown property ${quote(name)}; ${didYouMean(name, PROPERTIES)}`);
  }
  const { platform = '', scope = ConflictScope.FILE } = props;
  for (const name of ['strict', 'requireSchemas'] as const) {
    if (props[name] !== undefined && typeof props[name] !== 'boolean') refuse(name, 'true or false');
  }
  for (const name of ['previous', 'schemas', 'policies'] as const) {
    if (props[name] !== undefined && [props[name]].flat().some(path => typeof path !== 'string')) refuse(name, 'a path or a list of paths');
  }
  if (typeof platform !== 'string') refuse('platform', 'a name such as aws');
  for (const name of ['cluster', 'config'] as const) {
    if (typeof (props[name] ?? '') !== 'string') refuse(name, 'a path');
  }
  if (!Object.values(ConflictScope).includes(scope)) refuse('scope', 'file, folder or all');
}

/**
 * cdk8s records one construct path for each name, that of the last object to have it, and cdk8s-cli looks it up by the name
 * given here. Any other object of that name goes by its kind too, which finds no path instead of the wrong one.
 */
function resourceNameOf({ object, line = 0 }: Finding, namesakes: ReadonlyMap<string, readonly Document[]>): string {
  const holders = namesakes.get(object.name) ?? [];
  const last = holders.at(-1);
  const ownsPath = holders.length === 1 || (holders[0]?.file === last?.file && line >= (last?.lineOf?.([]) ?? Infinity));
  return ownsPath ? object.name : formatIdentity(object);
}

import { DatabaseConnection } from './connection';
import { BindingSource } from '../core/binding';
import { SecretKeyRef, SecretRef } from '../core/references';

/** How a Secret is shown to a bound workload. */
export type Binding = Required<Pick<BindingSource, 'type' | 'files'>>;

/** What the Secret of a database user holds. */
export interface UserSecretLayout {
  readonly keys: Readonly<Record<keyof DatabaseConnection, string>>;
  readonly binding: Binding;
}

/** A reference to each of these keys, under the same names. */
export function keyRefs<Name extends string>(secret: SecretRef, keys: Readonly<Record<Name, string>>): Record<Name, SecretKeyRef> {
  return Object.fromEntries(Object.entries<string>(keys).map(([name, key]) => [name, secret.key(key)])) as Record<Name, SecretKeyRef>;
}

export function bindingSource(secret: SecretRef, binding: Binding): BindingSource {
  return { service: secret._object, ...binding };
}

/**
 * The binding of a database server, whose keys already go by the specification's names.
 *
 * A pod cannot start while a file's key is missing, so the CA is there only with TLS.
 */
export function serverBinding(type: string, { caCertificate, ...files }: Readonly<Record<string, string>>, tls: boolean = true): Binding {
  return { type, files: tls ? { ...files, certificates: caCertificate } : files };
}

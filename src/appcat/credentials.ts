import { Binding } from './api/secrets';
import { DatabaseConnection } from './connection';
import { BindingSource } from '../core/binding';
import { SecretKeyRef, SecretRef } from '../core/references';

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

import { IConstruct } from 'constructs';

/**
 * State that belongs to one app. It is created on first use.
 *
 * It lies on the app under a global symbol, so that every installed copy of this library finds the same state.
 *
 * @param key names the state. A later release that changes the state's form must use another key.
 */
export function perApp<T>(construct: IConstruct, key: string, create: (root: IConstruct) => T): T {
  const { root } = construct.node;
  const symbol = Symbol.for(`cdk8s-platform.${key}`);
  if (!(symbol in root)) Object.defineProperty(root, symbol, { value: create(root) });
  return Reflect.get(root, symbol);
}

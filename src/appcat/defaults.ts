import { ClaimProps } from './claim';

/**
 * A value that is written unless the user leaves it to the cluster.
 *
 * The versions that go through here are AppCat's own defaults, so that adopting a claim which states none changes nothing.
 * They can never change here: a claim would follow them into an upgrade.
 */
export function pinned<T>(props: ClaimProps, value: T): T | undefined {
  return props.useDefaults === false ? undefined : value;
}

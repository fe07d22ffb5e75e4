import { ClaimProps } from './claim';

/**
 * A value that is written unless the user leaves it to the cluster.
 *
 * A version that goes through here can change only with an edition, because a claim would follow it into an upgrade.
 */
export function pinned<T>(props: ClaimProps, value: T): T | undefined {
  return props.useDefaults === false ? undefined : value;
}

/** A version of the `servicebinding.io` API. Both have the same fields. */
export enum ApiVersion {
  /** The version of the reference controller from 1.0 on. */
  V1 = 'v1',

  /** For older controllers, and Red Hat's Service Binding Operator. */
  V1BETA1 = 'v1beta1',
}

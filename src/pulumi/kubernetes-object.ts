import * as pulumi from '@pulumi/pulumi';

/* eslint-disable @typescript-eslint/no-explicit-any -- the fields are those of any kind */

/** A resource of the Kubernetes provider. Its outputs are the object's fields, as the cluster returned them. */
export class KubernetesObject extends pulumi.CustomResource {
  declare public readonly apiVersion: pulumi.Output<string>;
  declare public readonly kind: pulumi.Output<string>;
  declare public readonly metadata: pulumi.Output<Record<string, any>>;
  declare public readonly spec: pulumi.Output<Record<string, any> | undefined>;
  declare public readonly status: pulumi.Output<Record<string, any> | undefined>;
  declare public readonly data: pulumi.Output<Record<string, string> | undefined>;

  constructor(type: string, name: string, manifest: pulumi.Inputs, options: pulumi.CustomResourceOptions) {
    // Pulumi fills in only the outputs that the inputs name.
    super(type, name, { spec: undefined, status: undefined, data: undefined, ...manifest }, options);
  }
}

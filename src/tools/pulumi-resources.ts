/** One resource of Pulumi's Kubernetes provider. */
export interface PulumiResource {
  /** The type token, such as `kubernetes:machine.openshift.io/v1beta1:MachineSet` or `kubernetes:core/v1:Secret`. */
  readonly type: string;

  /**
   * The logical name, such as `MachineSet.machine.openshift.io/openshift-machine-api/workers`.
   *
   * It comes from the object's kind, namespace and name, because Pulumi deletes a resource whose logical name changes.
   * An object that has only a `generateName` goes by its construct's path.
   */
  readonly name: string;

  /** The whole manifest, which is the resource's inputs. */
  readonly manifest: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /** The logical names of the resources that it depends on. All of them come earlier in the list. */
  readonly dependsOn: string[];

  /** Earlier logical names of the resource. Register an alias for each of them, with `type` and with each of `typeAliases`. */
  readonly aliases: string[];

  /** Other type tokens that the resource may have in a stack, such as those of its other API versions. */
  readonly typeAliases: string[];

  /** The fields that controllers write, for the resource option `ignoreChanges`. */
  readonly ignoreChanges: string[];

  /** Whether the object must stay in the cluster when the resource is deleted, for the resource option `retainOnDelete`. */
  readonly retainOnDelete: boolean;

  /** The top-level fields of the manifest to mark as secret, and to pass as `additionalSecretOutputs`. */
  readonly secretFields: string[];
}

/** How objects become Pulumi resources. */
export interface PulumiOptions {
  /**
   * Text to put before every logical name. Use it when one stack sends objects of the same name to two clusters.
   *
   * Changing it gives every resource a new name, and Pulumi then deletes the old ones.
   *
   * @default - none
   */
  readonly namePrefix?: string;

  /**
   * Whether to leave the `spec.replicas` of MachineSets to the cluster. The manifest then gives only the first count.
   *
   * `Pulumi.addWaitFor` waits for the stated count, so do not use it on a set whose count differs from its manifest's.
   *
   * @default - true for an autoscaled set, and false for any other
   */
  readonly ignoreReplicas?: boolean;
}

/** What `Pulumi.resources` lists. */
export interface PulumiResourcesOptions extends PulumiOptions {
  /**
   * Which names and types to use. Pass 2 if your program registers every field of `PulumiResource`, aliases included.
   *
   * Version 1 is for programs that read only `type`, `name`, `manifest` and `dependsOn`. It cannot update an object that the cluster owns.
   *
   * @default 1
   */
  readonly formatVersion?: number;
}

/** What `Pulumi.plan` compares with. */
export interface PulumiPlanOptions extends PulumiOptions {
  /** The `type` and `outputs` of the stack's resources by URN, as the engine's function `pulumi:pulumi:readStackResourceOutputs` returns them. */
  readonly stack: { [urn: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * The logical names that this scope registered in the last update, without those that are retained.
   *
   * A name that the scope no longer registers counts as a delete.
   *
   * @default - the plan has no deletes
   */
  readonly deletable?: string[];
}

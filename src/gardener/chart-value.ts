import { CHART_VALUE } from './markers';
import { ObjectRef, SecretRef } from '../core/references';

/**
 * A Helm value that Gardener reads from a Secret or ConfigMap when it renders the chart. Put it anywhere in `values`.
 *
 * It becomes a placeholder and an entry of `resources`. The value always arrives as a string. The object lies in the namespace `garden`,
 * and the key has only letters and digits and starts with a letter: Gardener cannot refer to `tls.crt` or `api-key`.
 */
export class ChartValue {
  /**
   * One entry of a Secret.
   *
   * @since Gardener 1.147
   * @since Gardener 1.147
   */
  public static fromSecret(secret: SecretRef, key: string): ChartValue {
    return new ChartValue(secret._object, key);
  }

  /**
   * One entry of a ConfigMap.
   *
   * @since Gardener 1.147
   * @since Gardener 1.147
   */
  public static fromConfigMap(configMap: ObjectRef, key: string): ChartValue {
    return new ChartValue(configMap, key);
  }

  /** @internal */
  public readonly _object: ObjectRef;

  /** @internal */
  public readonly _key: string;

  private constructor(object: ObjectRef, key: string) {
    this._object = object;
    this._key = key;
    Object.defineProperty(this, CHART_VALUE, { value: true });
    Object.defineProperty(this, Symbol.toPrimitive, {
      value: () => {
        throw new Error(`the ChartValue of ${object.name} stands for a whole value; within a text, write the placeholder yourself and list the object in referencedResources`);
      },
    });
  }
}

/** Gives a Secret or ConfigMap an alias, for placeholders that you write yourself. */
export interface ReferencedResource {
  /** The alias in `{{ .resources.<name>.data.<key> }}`: letters and digits, starting with a letter. */
  readonly name: string;

  /** The Secret or ConfigMap, in the namespace `garden`. */
  readonly resourceRef: ObjectRef;
}

/** How a chart is configured, by either route. */
export interface ChartOptions {
  /**
   * The chart's values on every seed. A `ChartValue` may stand for any string.
   *
   * Gardener merges its own values over these, under `gardener`. From 1.147 on, it refuses text that holds `{{` or `}}` outside a placeholder.
   *
   * @default - the chart's own
   */
  readonly values?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Whether the chart's workloads get a kubeconfig for the garden cluster.
   *
   * @default - true for an extension that serves Worker resources, otherwise false
   */
  readonly injectGardenKubeconfig?: boolean;

  /**
   * Aliases for placeholders that you write yourself, such as one within a longer text.
   *
   * @since Gardener 1.147
   * @since Gardener 1.147
   * @default - one for each object that a `ChartValue` names
   */
  readonly referencedResources?: ReferencedResource[];

  /**
   * Whether the Secrets and ConfigMaps of this app that the chart uses get the `gardener.cloud/role` label, without which Gardener does not read them.
   *
   * @default true
   */
  readonly labelReferences?: boolean;
}

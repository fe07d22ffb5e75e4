import { readFileSync } from 'node:fs';
import { ROLES } from './api/vocabulary';
import { ControllerDeploymentHelmOciRepository } from '../../imports/core.gardener.cloud';
import { ObjectRef, SecretRef } from '../core/references';

/** How to reach a private registry. */
export interface OciAccessOptions {
  /**
   * A Secret in the namespace `garden` with the key `.dockerconfigjson`.
   *
   * @default - the chart is pulled anonymously
   */
  readonly pullSecret?: SecretRef;

  /**
   * A Secret in the namespace `garden` with the registry's CA under the key `bundle.crt`.
   *
   * @since Gardener 1.136
   * @since Gardener 1.136
   * @default - the system's CAs are trusted
   */
  readonly caBundleSecret?: SecretRef;
}

/** Which version of a chart to pull. Give a tag, a digest or both. */
export interface OciRepositoryOptions extends OciAccessOptions {
  /**
   * The chart's tag, such as `1.4.0`.
   *
   * @default - the digest alone names the chart
   */
  readonly tag?: string;

  /**
   * The chart's digest, starting with `sha256:`. It outranks the tag. Prefer it, since a tag can be moved.
   *
   * @default - the tag alone names the chart
   */
  readonly digest?: string;
}

/** The Helm chart of an extension. Gardener only renders it: hooks are discarded, and `crds/` is not applied. */
export class HelmChart {
  /**
   * A chart in an OCI registry, by its full reference.
   *
   * @param ref such as `registry.example.org/charts/acl:1.4.0`, best with `@sha256:` and the digest after it
   */
  public static fromOci(ref: string, options: OciAccessOptions = {}): HelmChart {
    return HelmChart.pulled({ ref }, options);
  }

  /**
   * A chart in an OCI registry, with its version apart.
   *
   * @param repository such as `registry.example.org/charts/acl`
   */
  public static fromRepository(repository: string, options: OciRepositoryOptions): HelmChart {
    return HelmChart.pulled({ repository, tag: options.tag, digest: options.digest }, options);
  }

  /**
   * A chart file from `helm package`, copied into the manifest. An operator Extension cannot hold one.
   *
   * Client-side `kubectl apply` repeats the manifest in an annotation, which limits the file to about 190 kB.
   *
   * @param path the `.tgz` file, relative to the working directory
   */
  public static fromArchive(path: string): HelmChart {
    try {
      return HelmChart.fromBase64(readFileSync(path, 'base64'));
    } catch (error) {
      throw new Error(`cannot read the chart archive ${path}: ${(error as Error).message}; give the .tgz file that "helm package" writes`, { cause: error });
    }
  }

  /** A packaged chart that is already in base64, as in the field `rawChart`. An operator Extension cannot hold one. */
  public static fromBase64(rawChart: string): HelmChart {
    return new HelmChart(undefined, rawChart, []);
  }

  private static pulled(name: ControllerDeploymentHelmOciRepository, { pullSecret, caBundleSecret }: OciAccessOptions): HelmChart {
    const repository = {
      ...name,
      pullSecretRef: pullSecret && { name: pullSecret.name },
      caBundleSecretRef: caBundleSecret && { name: caBundleSecret.name },
    };
    return new HelmChart(repository, undefined, [
      ...pullSecret ? [{ object: pullSecret._object, role: ROLES.pullSecret }] : [],
      ...caBundleSecret ? [{ object: caBundleSecret._object, role: ROLES.caBundle }] : [],
    ]);
  }

  /** @internal */
  public readonly _ociRepository?: ControllerDeploymentHelmOciRepository;

  /** @internal */
  public readonly _rawChart?: string;

  /** @internal */
  public readonly _secrets: HelmChartSecret[];

  private constructor(ociRepository: ControllerDeploymentHelmOciRepository | undefined, rawChart: string | undefined, secrets: HelmChartSecret[]) {
    this._ociRepository = ociRepository;
    this._rawChart = rawChart;
    this._secrets = secrets;
  }
}

interface HelmChartSecret {
  readonly object: ObjectRef;
  /** The value of the role label that it needs. */
  readonly role: string;
}

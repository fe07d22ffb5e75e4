import * as pulumi from '@pulumi/pulumi';
import { Chart } from 'cdk8s';
import { Pulumi } from 'cdk8s-platform';

class KubernetesObject extends pulumi.CustomResource {}

/** Checks the chart's whole app, then registers one resource for each of the chart's objects. */
export function deploy(chart: Chart, options: pulumi.CustomResourceOptions = {}): void {
  const registered = new Map<string, pulumi.Resource>();
  for (const { type, name, manifest, dependsOn } of Pulumi.resources(chart)) {
    const hidden = manifest.kind === 'Secret' ? ['data', 'stringData'].filter(field => field in manifest) : [];
    const inputs = { ...manifest, ...Object.fromEntries(hidden.map(field => [field, pulumi.secret(manifest[field])])) };
    const own = { dependsOn: dependsOn.map(other => registered.get(other)!), additionalSecretOutputs: hidden };
    registered.set(name, new KubernetesObject(type, name, inputs, pulumi.mergeOptions(options, own)));
  }
}

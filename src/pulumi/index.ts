// The entry point `cdk8s-platform/pulumi`. Only this folder imports Pulumi, and src/index.ts does not reach it.
export { ChartDeployment } from './chart-deployment';
export type { ChartDeploymentArgs, ChartDeploymentOptions, ChartFunctionArgs } from './args';
export { KubernetesObject } from './kubernetes-object';

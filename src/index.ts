export { type BindingConsumer, type BindingSource, type BindingTarget, type IBindable, type IWorkload } from './core/binding';
export { Cluster, type ClusterProps } from './core/cluster';
export { LabelOperator, type LabelRequirement, type LabelSelector } from './core/label-selector';
export { ObjectRef, type ObjectRefAttributes, type SecretKeyRef, SecretRef } from './core/references';
export { Resource, type ResourceProps } from './core/resource';
export { type Condition, ConditionStatus } from './health/condition';
export { ConditionDialect, type ConditionProblem } from './health/dialect';
export type {
  ArgoCdHealthCheck, ArgoCdIgnoreDifference, ArgoCdOptions, FluxHealthCheck, HealthCheckOptions, IgnoreDifferencesOptions,
} from './health/gitops';
export { HealthStatus, type ObjectHealth } from './health/status';
export { type ObjectIdentity } from './manifest/manifest';
export { ValidationPlugin, type ValidationPluginProps } from './plugin';
export { App, type AppProps } from './tools/app';
export { ArgoCd, Flux } from './tools/gitops';
export { Conditions, Health } from './tools/health';
export { type FilePlanOptions, Plan, type PlanOptions } from './tools/plan';
export { Pulumi } from './tools/pulumi';
export { type PulumiResource } from './tools/pulumi-resources';
export { ConflictScope, type FileValidationOptions, type SynthValidationOptions, Validation, type ValidationOptions } from './tools/validation';
export { type Finding, Severity, type ValidationReport, type ValidationSummary } from './validation/finding';
export { type Notice } from './validation/notice';
export { ChangeAction, type PlanReport, type PlannedChange, type PlannedEffect } from './validation/plan-report';

export * as appcat from './appcat';
export * as gardener from './gardener';
export * as l1 from '../imports';
export * as machineapi from './machineapi';
export * as openshift from './openshift';
export * as servicebinding from './servicebinding';

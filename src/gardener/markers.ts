import type { ChartValue } from './chart-value';
import type { ControllerDeployment } from './controller-deployment';

// An app may hold two copies of this library, and `instanceof` knows only the classes of its own copy.
export const CHART_VALUE = Symbol.for('cdk8s-platform.gardener.ChartValue');
export const DEPLOYMENT = Symbol.for('cdk8s-platform.gardener.ControllerDeployment');

export function isChartValue(value: unknown): value is ChartValue {
  return typeof value === 'object' && value !== null && CHART_VALUE in value;
}

export function isControllerDeployment(value: object | undefined): value is ControllerDeployment {
  return value !== undefined && DEPLOYMENT in value;
}

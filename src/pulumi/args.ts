import type { Inputs, Unwrap } from '@pulumi/pulumi';
import type { IConstruct } from 'constructs';
import type { PulumiOptions } from '../tools/pulumi-resources';

/** How a `ChartDeployment` deploys its objects. */
export interface ChartDeploymentOptions extends PulumiOptions {
  /**
   * The least harm of an effect that stops the run, as with `plan --fail-on`.
   *
   * @default - effects are only reported
   */
  readonly failOn?: 'destructive' | 'disruptive';
}

/** A chart that is already built. */
export interface ChartDeploymentArgs extends ChartDeploymentOptions {
  /** A chart, or any other construct whose objects go to one cluster. */
  readonly chart: IConstruct;
}

/** A chart that is built from Outputs. */
export interface ChartFunctionArgs<T extends Inputs> extends ChartDeploymentOptions {
  /** The Outputs that the chart needs. Their values must be plain data. */
  readonly inputs: T;

  /**
   * Builds a new app from the inputs' values, and returns the chart to deploy.
   *
   * If an input is secret or unknown, this is called again with another value, to find the fields that the input ends up in.
   * So it must do nothing but build the app, and the same values must give the same objects.
   */
  readonly chart: (values: Unwrap<T>) => IConstruct;

  /**
   * What a preview uses for an input that is unknown and has no value from an earlier update.
   *
   * @default - a made-up string, which suits only inputs that are strings
   */
  readonly standIns?: Partial<Unwrap<T>>;
}

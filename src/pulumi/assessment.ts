import { IConstruct } from 'constructs';
import { ChartDeploymentOptions } from './args';
import { Build, NO_TRACE, bodyOf, buildOf, isIdentity, trace } from './build';
import { SettledInput, textsIn, valuesOf } from './inputs';
import { Review, reviewOf } from './review';
import { Secrets } from './secrets';
import { FieldPath } from '../manifest/field-path';
import { JsonMap, at, listAt } from '../manifest/json';
import { PulumiObject } from '../tools/pulumi-objects';
import { planStack } from '../tools/pulumi-plan';

/** What a stack holds from its last update. */
export interface History {
  /** The `type` and `outputs` of the stack's resources, by URN. */
  readonly stack: JsonMap;
  /** The outputs of this deployment. */
  readonly record?: JsonMap;
}

/** An object, with the fields that hold a secret input and those that hold an unknown one. */
export interface TracedObject extends PulumiObject {
  readonly secret: readonly FieldPath[];
  readonly unknown: readonly FieldPath[];
}

export interface Assessment {
  /** Undefined if the chart cannot be built. */
  readonly objects?: readonly TracedObject[];
  readonly review: Review;
}

/** Builds a chart from its inputs, and checks it against the stack. */
export function assess(
  chart: (values: JsonMap) => IConstruct, inputs: readonly SettledInput[], { stack, record }: History, options: ChartDeploymentOptions,
): Assessment {
  const buildWith = (alters?: (input: SettledInput) => boolean): Build => buildOf(chart(valuesOf(inputs, alters)), options);
  const hidden = inputs.filter(input => input.isSecret);
  const texts = textsIn(hidden.flatMap(({ key, value }) => [value ?? null, at(record, 'inputs', key) ?? null]));
  const missing = inputs.filter(input => !input.isKnown).map(input => input.key).join(', ');

  let build: Build;
  try {
    build = buildWith();
  } catch (error) {
    if (!missing && hidden.length === 0) throw error;
    const cause = new Secrets(NO_TRACE, texts).redact(String(error));
    if (!missing) return { review: { error: [cause], warn: [], info: [] } };
    const effect = 'So this preview checks none of its objects, and lists those that exist as deleted';
    return { review: { error: [], warn: [`Not known yet: ${missing}. The chart cannot be built with stand-ins: ${cause}. ${effect}. Pass standIns that fit.`], info: [] } };
  }

  const secrets = new Secrets(hidden.length > 0 ? trace(build, () => buildWith(input => input.isSecret)) : NO_TRACE, texts);
  const unknowns = missing ? trace(build, () => buildWith(input => !input.isKnown)) : undefined;
  const unknownIn = (object: PulumiObject): FieldPath[] =>
    ((unknowns ?? NO_TRACE).pathsIn(object) ?? bodyOf(object.resources[0].manifest)).filter(path => !isIdentity(path));
  const plan = planStack(build.scope, build.objects, { stack, deletable: listAt(record, 'deletable').map(String), unknownIn });
  const review = reviewOf({ build, plan, secrets, unknowns, failOn: options.failOn });
  if (unknowns) {
    const affected = build.objects.filter(object => unknowns.pathsIn(object)?.length !== 0).map(({ document }) => document.constructPath);
    review.warn.push(secrets.redact(`Not known yet: ${missing}. This preview takes the values of the last update, or else stand-ins. `
      + `So names may differ, and the checks are not complete, for: ${affected.join(', ') || 'no object'}. The update checks the real values.`));
  }
  return { review, objects: build.objects.map(object => ({ ...object, secret: secrets.pathsIn(object), unknown: unknownIn(object) })) };
}

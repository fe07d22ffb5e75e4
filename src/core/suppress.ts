import { IConstruct } from 'constructs';
import { addTransform } from '../synth/hook';
import { withSuppression } from '../validation/suppression';

/** Hides one rule's findings on every object at or below a construct, those added later included. */
export function suppress(scope: IConstruct, ruleId: string, reason: string): void {
  if (reason.trim() === '') throw new Error(`${scope.node.path}: the suppression of ${ruleId} needs a reason`);
  addTransform(scope, manifest => withSuppression(manifest, ruleId, reason));
}

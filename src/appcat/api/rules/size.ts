import { NESTED_POSTGRESQL, SERVICES, parameter } from '../claim';
import { DISK, describeDisk, diskOf } from '../disk';
import { inWebhook, webhookSource } from './webhook';
import { isWithin } from '../../../manifest/field-path';
import { leaves, mapAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { parseQuantity } from '../../../manifest/quantity';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';

const SIZES = [parameter('size'), [...NESTED_POSTGRESQL, 'size']];

const diskShrink: Rule = {
  id: 'appcat/disk-shrink',
  severity: Severity.ERROR,
  summary: 'A disk never shrinks. Where a size comes from a plan, the finding is a warning, because a cluster may redefine the stock plans.',
  source: webhookSource('default_handler.go'),
  kinds: SERVICES,
  operations: ['update'],
  check: inWebhook(({ object, stored }, report) => {
    const before = stored && diskOf(stored);
    const after = diskOf(object);
    if (!before || !after || after.bytes >= before.bytes) return;
    const message = `a disk cannot shrink, and this one goes from ${describeDisk(before)} to ${describeDisk(after)}`;
    const isAssumed = before.plan || after.plan;
    const otherwise = isAssumed ? ', or suppress this rule if this cluster\'s plans have other disks' : '';
    report(DISK, message, `set disk to ${quote(before.quantity)} or more${otherwise}`, { severity: isAssumed ? Severity.WARNING : Severity.ERROR });
  }),
};

const quantityFormat: Rule = {
  id: 'appcat/quantity-format',
  severity: Severity.WARNING,
  summary: 'Every size is a Kubernetes quantity. A bad disk size is an error in an update, where it is compared with the old one.',
  source: webhookSource('default_handler.go'),
  kinds: SERVICES,
  check: inWebhook(({ object, stored }, report) => {
    for (const size of SIZES) {
      for (const [path, value] of leaves(mapAt(object, ...size), size)) {
        if (path.at(-1) === 'plan' || typeof value !== 'string' || value === '' || parseQuantity(value) !== undefined) continue;
        const severity = stored && isWithin(path, DISK) && clusterKnowsDisk(stored) ? Severity.ERROR : Severity.WARNING;
        const example = String(path.at(-1)).startsWith('cpu') ? '"500m" or "2"' : '"512Mi" or "20Gi"';
        report(path, `${quote(value)} is not a quantity, so the service cannot be provisioned`, `write it like ${example}`, { severity });
      }
    }
  }),
};

/** Whether the webhook can work out the claim's disk size. It takes the plan's when the claim states none. */
function clusterKnowsDisk(claim: Manifest): boolean {
  const stated = stringAt(claim, ...DISK);
  return !stated || parseQuantity(stated) !== undefined;
}

export const SIZE_RULES = [diskShrink, quantityFormat];

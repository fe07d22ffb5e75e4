import { BUCKET_DELETION_POLICY, parameter } from '../claim';
import { OBJECT_BUCKET } from '../kinds';
import { webhookSource } from './webhook';
import { stringAt } from '../../../manifest/json';
import { isDnsSubdomain } from '../../../manifest/syntax';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';

const BUCKET_NAME = parameter('bucketName');
const POLICIES = ['DeleteAll', 'DeleteIfEmpty'];

function isS3Name(name: string): boolean {
  return name.length >= 3 && name.length <= 63 && isDnsSubdomain(name) && !/^\d+\.\d+\.\d+\.\d+$/.test(name);
}

const bucketNameFixed: Rule = {
  id: 'appcat/bucket-name-fixed',
  severity: Severity.ERROR,
  summary: 'bucketName is not changed, added or removed after creation.',
  source: webhookSource('objectbuckets.go'),
  kinds: [OBJECT_BUCKET],
  operations: ['update'],
  check({ object, stored }, report) {
    const before = stringAt(stored, ...BUCKET_NAME) || undefined;
    const after = stringAt(object, ...BUCKET_NAME) || undefined;
    if (before === after) return;
    const keep = before ? `keep ${quote(before)}` : 'leave it out';
    report(BUCKET_NAME, `the name is fixed at creation, and goes from ${quote(before)} to ${quote(after)}`, `${keep}, or copy the objects to a new claim`);
  },
};

const bucketValues: Rule = {
  id: 'appcat/bucket-values',
  severity: Severity.WARNING,
  summary: 'A bucket has a name that S3 takes, and the deletion policy DeleteAll or DeleteIfEmpty. The claim checks neither.',
  source: 'vshn/appcat apis/v1/objectstorage_types.go',
  kinds: [OBJECT_BUCKET],
  operations: ['create'],
  check({ object }, report) {
    const name = stringAt(object, ...BUCKET_NAME);
    if (name && !isS3Name(name)) {
      report(BUCKET_NAME, `S3 takes no bucket named ${quote(name)}`, 'use 3 to 63 lower-case letters, digits, "-" or ".", with a letter or digit at each end, and no IP address');
    }
    const policy = stringAt(object, ...BUCKET_DELETION_POLICY);
    if (policy !== undefined && !POLICIES.includes(policy)) report(BUCKET_DELETION_POLICY, `${quote(policy)} is no deletion policy`, didYouMean(policy, POLICIES));
  },
};

export const BUCKET_RULES = [bucketNameFixed, bucketValues];

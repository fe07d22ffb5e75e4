import { onDelete, onUpdate } from './adapters';
import { booleanAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';
import { BUCKET_DELETION_POLICY, DELETION_PROTECTION } from '../claim';
import { KINDS, OBJECT_BUCKET } from '../kinds';

function isProtected(claim: Manifest): boolean {
  return booleanAt(claim, ...DELETION_PROTECTION) ?? false;
}

function keepsObjects(claim: Manifest): boolean {
  return stringAt(claim, ...BUCKET_DELETION_POLICY) === 'DeleteIfEmpty';
}

const deleteRefused: Effect = {
  id: 'appcat/delete-refused',
  destructive: false,
  summary: 'The cluster refuses to delete a protected claim.',
  kinds: KINDS,
  actions: ['delete'],
  describe: onDelete(claim => isProtected(claim) && 'the claim is protected: the cluster refuses the delete, the data stays, and a sync that prunes it fails'),
};

const dataDeleted: Effect = {
  id: 'appcat/data-deleted',
  destructive: true,
  summary: 'Deleting an unprotected claim deletes its data.',
  kinds: KINDS,
  actions: ['delete'],
  describe: onDelete(claim => !isProtected(claim) && !keepsObjects(claim)
    && (claim.kind === OBJECT_BUCKET.kind ? 'the bucket is deleted, and the data of every object in it is lost' : 'the service is deleted, and its data is lost with the backups that AppCat manages')),
};

const bucketDeletedIfEmpty: Effect = {
  id: 'appcat/bucket-deleted-if-empty',
  destructive: false,
  summary: 'An unprotected bucket with the policy DeleteIfEmpty goes only once it is empty.',
  kinds: [OBJECT_BUCKET],
  actions: ['delete'],
  describe: onDelete(claim => !isProtected(claim) && keepsObjects(claim) && 'the bucket is deleted if it is empty; otherwise its objects stay, and the deletion waits'),
};

const protectionLifted: Effect = {
  id: 'appcat/protection-lifted',
  destructive: false,
  summary: 'Without deletion protection, removing a claim deletes it.',
  kinds: KINDS,
  actions: ['update'],
  describe: onUpdate((before, after) => isProtected(before) && !isProtected(after) && 'from now on the cluster deletes the claim when it is removed or renamed'),
};

const bucketErasable: Effect = {
  id: 'appcat/bucket-erasable',
  destructive: false,
  summary: 'Without the policy DeleteIfEmpty, deleting a bucket erases its objects.',
  kinds: [OBJECT_BUCKET],
  actions: ['update'],
  describe: onUpdate((before, after) => keepsObjects(before) && !keepsObjects(after) && 'from now on deleting the claim erases every object in the bucket'),
};

export const DELETION_EFFECTS = [deleteRefused, dataDeleted, bucketDeletedIfEmpty, protectionLifted, bucketErasable];

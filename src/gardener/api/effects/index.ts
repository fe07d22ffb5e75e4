import { SEED_EFFECTS } from './seeds';
import { USER_EFFECTS } from './users';
import { Effect } from '../../../validation/effect';

export const EFFECTS: readonly Effect[] = [...SEED_EFFECTS, ...USER_EFFECTS];

import { BACKUP_EFFECTS } from './backup';
import { DELETION_EFFECTS } from './deletion';
import { SERVICE_EFFECTS } from './service';
import { USER_EFFECTS } from './user';
import { VERSION_EFFECTS } from './version';
import { Effect } from '../../../validation/effect';

export const EFFECTS: readonly Effect[] = [...DELETION_EFFECTS, ...SERVICE_EFFECTS, ...BACKUP_EFFECTS, ...VERSION_EFFECTS, ...USER_EFFECTS];

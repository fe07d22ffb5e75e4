import { MACHINE_LIVES } from '../machineapi/lives';
import { OPERATOR_LIVES } from '../openshift/lives';
import { describeNormalLives } from '../support/normal-life';

describeNormalLives('normal lives', [...MACHINE_LIVES, ...OPERATOR_LIVES]);

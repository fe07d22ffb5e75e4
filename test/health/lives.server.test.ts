import { CLAIM_LIVES } from '../appcat/lives';
import { GARDENER_LIVES } from '../gardener/lives';
import { MACHINE_LIVES } from '../machineapi/lives';
import { MACHINE_CONFIG_LIVES } from '../machineconfig/lives';
import { OPERATOR_LIVES } from '../openshift/lives';
import { BINDING_LIVES } from '../servicebinding/lives';
import { describeNormalLives } from '../support/normal-life';

describeNormalLives('normal lives', [...GARDENER_LIVES, ...MACHINE_LIVES, ...MACHINE_CONFIG_LIVES, ...OPERATOR_LIVES, ...CLAIM_LIVES, ...BINDING_LIVES]);

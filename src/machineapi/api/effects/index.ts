import { AUTOSCALER_EFFECTS } from './autoscaler';
import { CONTROL_PLANE_EFFECTS } from './control-plane';
import { HEALTH_CHECK_EFFECTS } from './health-check';
import { MACHINE_EFFECTS } from './machine';
import { SET_SIZE_EFFECTS } from './set-size';
import { TEMPLATE_EFFECTS } from './template';

export const EFFECTS = [
  ...SET_SIZE_EFFECTS, ...TEMPLATE_EFFECTS, ...MACHINE_EFFECTS, ...CONTROL_PLANE_EFFECTS, ...AUTOSCALER_EFFECTS, ...HEALTH_CHECK_EFFECTS,
];

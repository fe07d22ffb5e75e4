import * as appcat from '../appcat/convert';
import { Converter } from '../convert/converter';
import * as gardener from '../gardener/convert';
import * as machineapi from '../machineapi/convert';
import * as machineconfig from '../machineconfig/convert';
import * as openshift from '../openshift/convert';
import * as servicebinding from '../servicebinding/convert';

/** The converters of all families. They are not in the catalog because they need cdk8s, which no other command loads. */
export const CONVERTERS: readonly Converter[] = [
  ...gardener.CONVERTERS,
  ...machineconfig.CONVERTERS,
  ...machineapi.CONVERTERS,
  ...openshift.CONVERTERS,
  ...appcat.CONVERTERS,
  ...servicebinding.CONVERTERS,
];

import { GARDENER } from '../../../manifest/cluster';
import { formatPath } from '../../../manifest/field-path';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';
import { CONTROLLER_DEPLOYMENT, EXTENSION } from '../kinds';
import { SINCE } from '../releases';

/** The upstream files that several rules come from. */
export const SOURCES = {
  deployment: 'gardener/gardener pkg/api/core/validation/controllerdeployment.go',
  registration: 'gardener/gardener pkg/api/core/validation/controllerregistration.go',
  installation: 'gardener/gardener pkg/api/core/validation/controllerinstallation.go',
  shared: 'gardener/gardener pkg/api/core/validation/utils.go',
  placement: 'gardener/gardener pkg/controllermanager/controller/controllerregistration/controllerinstallation/reconciler.go',
  gardenlet: 'gardener/gardener pkg/gardenlet/controller/controllerinstallation/controllerinstallation/reconciler.go',
  values: 'gardener/gardener pkg/utils/chart/values.go',
  pull: 'gardener/gardener pkg/utils/oci/helmregistry.go',
};

type Check = Rule['check'];

/**
 * Adapts a check from Gardener's validation code, which both its API server and the operator's webhook run.
 *
 * The webhook is not called on create. A faulty Extension is therefore stored, and the operator's first update of it is refused.
 * An older webhook does not run the check at all, so the fault shows only when the operator works on the Extension.
 */
export function refusal(check: Check): Check {
  return (subject, report, inventory) => {
    if (subject.kind !== EXTENSION) {
      check(subject, subject.kind === CONTROLLER_DEPLOYMENT ? withV1Paths(report) : report, inventory);
    } else if (subject.operation === 'create' || !subject.cluster.has(GARDENER, SINCE.extensionValidated)) {
      check(subject, asWarning(report, 'the Extension is stored, but never installed'), inventory);
    } else {
      check(subject, report, inventory);
    }
  };
}

/** Adapts a check that only some releases run. */
export function since(release: string, check: Check): Check {
  return (subject, report, inventory) => {
    if (subject.cluster.has(GARDENER, release)) check(subject, report, inventory);
  };
}

/** Adapts a check that only the garden's API server runs. An Extension that fails it is accepted, but the registration derived from it is refused. */
export function registrationRefusal(check: Check): Check {
  return (subject, report, inventory) => {
    check(subject, subject.kind === EXTENSION ? asWarning(report, 'the registration derived from this Extension is refused') : report, inventory);
  };
}

/** A finding that states its own severity has explained itself already. */
function asWarning(report: Report, consequence: string): Report {
  return (path, message, hint, options) => report(path, options ? message : `${message} (${consequence})`, hint, { severity: Severity.WARNING });
}

/** The server converts a v1beta1 deployment before it validates, so its refusals name the fields of v1. */
function withV1Paths(report: Report): Report {
  return (path, message, hint) => {
    if (path[0] === 'providerConfig') {
      report(['helm', ...path.slice(1)], `${message} (in v1beta1 the field is ${formatPath(path)})`, hint);
    } else {
      report(path, message, hint);
    }
  };
}

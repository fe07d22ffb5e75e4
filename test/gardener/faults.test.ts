import { describeFaultCases } from '../support/fault-cases';

describeFaultCases('gardener/faults.yaml');

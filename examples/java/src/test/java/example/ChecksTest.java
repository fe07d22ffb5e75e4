package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.example.cdk8splatform.Health;
import org.example.cdk8splatform.HealthStatus;
import org.example.cdk8splatform.Severity;
import org.example.cdk8splatform.Validation;
import org.junit.jupiter.api.Test;

class ChecksTest {
    @Test
    void findingsAreData() {
        var report = Validation.checkApp(Faulty.app());

        assertEquals(1, report.getSummary().getErrors().intValue());
        var finding = report.getFindings().get(0);
        assertEquals("machineapi/ma-range", finding.getRule());
        assertEquals(Severity.ERROR, finding.getSeverity());
        assertEquals("spec.maxReplicas", finding.getPath());
        assertEquals("MachineAutoscaler", finding.getObject().getKind());
    }

    @Test
    void healthIsData() {
        var result = Health.of(Map.of(
                "apiVersion", "core.gardener.cloud/v1beta1",
                "kind", "ControllerInstallation",
                "metadata", Map.of("name", "acl"),
                "status", Map.of("conditions", List.of(Map.of("type", "Valid", "status", "False", "reason", "ChartInvalid")))));

        assertEquals(HealthStatus.DEGRADED, result.getHealth());
        assertTrue(result.getMessage().contains("ChartInvalid"), result.getMessage());
    }
}

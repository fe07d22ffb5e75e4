from cdk8s import Chart
from cdk8s_platform import App, Health, HealthStatus, JsonNull, Severity, Validation, gardener, machineapi


def test_findings_are_data() -> None:
    app = App()
    machineapi.MachineAutoscaler(
        Chart(app, "cluster"),
        "Workers",
        machine_set=machineapi.MachineSet.from_machine_set_name("workers"),
        min_replicas=6,
        max_replicas=3,
    )

    report = Validation.check_app(app)

    assert report.summary.errors == 1
    [finding] = report.findings
    assert finding.rule == "machineapi/ma-range"
    assert finding.severity == Severity.ERROR
    assert finding.path == "spec.maxReplicas"
    assert finding.object.kind == "MachineAutoscaler"


def test_health_is_data() -> None:
    result = Health.of(
        {
            "apiVersion": "core.gardener.cloud/v1beta1",
            "kind": "ControllerInstallation",
            "metadata": {"name": "acl"},
            "status": {"conditions": [{"type": "Valid", "status": "False", "reason": "ChartInvalid"}]},
        }
    )

    assert result.health == HealthStatus.DEGRADED
    assert "ChartInvalid" in result.message


def test_null_reaches_the_manifest() -> None:
    app = App()
    gardener.ControllerDeployment(
        Chart(app, "garden"),
        "Acl",
        chart=gardener.HelmChart.from_oci("registry.example.org/charts/acl:1.4.0"),
        values={"resources": {"limits": JsonNull.VALUE}},
        inject_garden_kubeconfig=True,
        overrides={"injectGardenKubeconfig": JsonNull.VALUE},
    )

    # Read as YAML, because a null would come back from the library as "not given".
    manifest = app.synth_yaml()

    assert "limits: null" in manifest
    assert "injectGardenKubeconfig" not in manifest

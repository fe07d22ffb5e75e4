package main

import (
	"strings"
	"testing"

	"example.org/cdk8s-platform-go/cdk8splatform"
	"example.org/cdk8s-platform-go/cdk8splatform/machineapi"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2"
)

func TestFindingsAreData(t *testing.T) {
	app := cdk8splatform.NewApp(nil)
	cluster := cdk8s.NewChart(app, jsii.String("cluster"), nil)
	machineapi.NewMachineAutoscaler(cluster, jsii.String("Workers"), &machineapi.MachineAutoscalerProps{
		MachineSet:  machineapi.MachineSet_FromMachineSetName(jsii.String("workers")),
		MinReplicas: jsii.Number(6),
		MaxReplicas: jsii.Number(3),
	})

	report := cdk8splatform.Validation_CheckApp(app, nil)

	if errors := *report.Summary.Errors; errors != 1 {
		t.Fatalf("got %v errors, want 1", errors)
	}
	finding := (*report.Findings)[0]
	got := [4]string{*finding.Rule, string(finding.Severity), *finding.Path, *finding.Object.Kind}
	want := [4]string{"machineapi/ma-range", string(cdk8splatform.Severity_ERROR), "spec.maxReplicas", "MachineAutoscaler"}
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHealthIsData(t *testing.T) {
	result := cdk8splatform.Health_Of(map[string]any{
		"apiVersion": "core.gardener.cloud/v1beta1",
		"kind":       "ControllerInstallation",
		"metadata":   map[string]any{"name": "acl"},
		"status": map[string]any{
			"conditions": []any{map[string]any{"type": "Valid", "status": "False", "reason": "ChartInvalid"}},
		},
	})

	if result.Health != cdk8splatform.HealthStatus_DEGRADED || !strings.Contains(*result.Message, "ChartInvalid") {
		t.Errorf("got %s: %s, want it degraded by ChartInvalid", result.Health, *result.Message)
	}
}

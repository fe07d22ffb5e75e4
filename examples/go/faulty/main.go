// This app fails on purpose: the autoscaler's minimum is above its maximum.
package main

import (
	"example.org/cdk8s-platform-go/cdk8splatform"
	"example.org/cdk8s-platform-go/cdk8splatform/machineapi"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2"
)

func main() {
	defer jsii.Close()
	app := cdk8splatform.NewApp(nil)
	cluster := cdk8s.NewChart(app, jsii.String("cluster"), nil)
	machineapi.NewMachineAutoscaler(cluster, jsii.String("Workers"), &machineapi.MachineAutoscalerProps{
		MachineSet:  machineapi.MachineSet_FromMachineSetName(jsii.String("workers")),
		MinReplicas: jsii.Number(6),
		MaxReplicas: jsii.Number(3),
	})
	app.Synth()
}

package main

import (
	"example.org/cdk8s-platform-go/cdk8splatform"
	"example.org/cdk8s-platform-go/cdk8splatform/appcat"
	"example.org/cdk8s-platform-go/cdk8splatform/gardener"
	"example.org/cdk8s-platform-go/cdk8splatform/machineapi"
	"example.org/cdk8s-platform-go/cdk8splatform/openshift"
	"example.org/cdk8s-platform-go/cdk8splatform/servicebinding"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2"
)

func main() {
	defer jsii.Close()
	app := cdk8splatform.NewApp(&cdk8splatform.AppProps{Edition: jsii.Number(2)})

	garden := cdk8s.NewChart(app, jsii.String("garden"), nil)
	gardener.NewControllerRegistration(garden, jsii.String("Acl"), &gardener.ControllerRegistrationProps{
		Deployment: gardener.NewControllerDeployment(garden, jsii.String("AclChart"), &gardener.ControllerDeploymentProps{
			Chart:  gardener.HelmChart_FromOci(jsii.String("registry.example.org/charts/acl:1.4.0"), nil),
			Values: &map[string]any{"replicaCount": 2, "allowedCidrs": []string{"192.0.2.0/24"}},
		}),
		Resources: &[]gardener.ExtensionResource{gardener.ExtensionResource_Extension(jsii.String("acl"), nil)},
	})

	// The checks follow the release that the cluster runs. The names of its subnets follow the release that installed it.
	prod := cdk8splatform.NewCluster(app, jsii.String("prod"), &cdk8splatform.ClusterProps{
		Openshift:     jsii.String("4.21"),
		InstalledWith: jsii.String("4.15"),
	})

	cluster := cdk8s.NewChart(app, jsii.String("cluster"), nil)
	prod.AddChart(cluster)
	openshift.NewKubeApiServer(cluster, jsii.String("ApiServer"), &openshift.KubeApiServerProps{
		EventTtl: cdk8s.Duration_Hours(jsii.Number(1)),
	})
	machineapi.NewMachinePool(cluster, jsii.String("Workers"), &machineapi.MachinePoolProps{
		InfrastructureId: jsii.String("prod-x7k2p"),
		Zones:            jsii.Strings("eu-west-1a", "eu-west-1b"),
		Provider: machineapi.Provider_Aws(&machineapi.AwsProviderProps{
			Ami:            jsii.String("ami-0123456789abcdef0"),
			InstanceType:   jsii.String("m6i.xlarge"),
			RootVolumeSize: cdk8s.Size_Gibibytes(jsii.Number(120)),
		}),
		Replicas: jsii.Number(2),
		Taints: &[]*machineapi.Taint{
			{Key: jsii.String("dedicated"), Value: jsii.String("shop"), Effect: machineapi.TaintEffect_NO_SCHEDULE},
		},
	})

	shop := cdk8s.NewChart(app, jsii.String("shop"), &cdk8s.ChartProps{Namespace: jsii.String("shop")})
	prod.AddChart(shop)
	database := appcat.NewPostgreSql(shop, jsii.String("Db"), &appcat.PostgreSqlProps{Version: jsii.String("17")})
	servicebinding.NewServiceBinding(shop, jsii.String("Orders"), &servicebinding.ServiceBindingProps{
		Service:  database.AddUser(jsii.String("orders"), nil),
		Workload: servicebinding.Workload_FromName(servicebinding.WorkloadKind_DEPLOYMENT(), jsii.String("api")),
		Env:      &map[string]*string{"PGUSER": jsii.String("POSTGRESQL_USER"), "PGHOST": jsii.String("POSTGRESQL_HOST")},
	})

	app.Synth()
}

package example;

import java.util.List;
import java.util.Map;
import org.cdk8s.Chart;
import org.cdk8s.Duration;
import org.cdk8s.Size;
import org.example.cdk8splatform.App;
import org.example.cdk8splatform.Cluster;
import org.example.cdk8splatform.appcat.PostgreSql;
import org.example.cdk8splatform.gardener.ControllerDeployment;
import org.example.cdk8splatform.gardener.ControllerRegistration;
import org.example.cdk8splatform.gardener.ExtensionResource;
import org.example.cdk8splatform.gardener.HelmChart;
import org.example.cdk8splatform.machineapi.AwsProviderProps;
import org.example.cdk8splatform.machineapi.MachinePool;
import org.example.cdk8splatform.machineapi.Provider;
import org.example.cdk8splatform.machineapi.Taint;
import org.example.cdk8splatform.machineapi.TaintEffect;
import org.example.cdk8splatform.openshift.KubeApiServer;
import org.example.cdk8splatform.servicebinding.ServiceBinding;
import org.example.cdk8splatform.servicebinding.Workload;
import org.example.cdk8splatform.servicebinding.WorkloadKind;

public final class Main {
    public static void main(String[] args) {
        var app = App.Builder.create().edition(2).build();

        var garden = new Chart(app, "garden");
        ControllerRegistration.Builder.create(garden, "Acl")
                .deployment(ControllerDeployment.Builder.create(garden, "AclChart")
                        .chart(HelmChart.fromOci("registry.example.org/charts/acl:1.4.0"))
                        .values(Map.of("replicaCount", 2, "allowedCidrs", List.of("192.0.2.0/24")))
                        .build())
                .resources(List.of(ExtensionResource.extension("acl")))
                .build();

        // The checks follow the release that the cluster runs. The names of its subnets follow the release that installed it.
        var prod = Cluster.Builder.create(app, "prod").openshift("4.21").installedWith("4.15").build();

        var cluster = new Chart(app, "cluster");
        prod.addChart(cluster);
        KubeApiServer.Builder.create(cluster, "ApiServer").eventTtl(Duration.hours(1)).build();
        MachinePool.Builder.create(cluster, "Workers")
                .infrastructureId("prod-x7k2p")
                .zones(List.of("eu-west-1a", "eu-west-1b"))
                .provider(Provider.aws(AwsProviderProps.builder()
                        .ami("ami-0123456789abcdef0")
                        .instanceType("m6i.xlarge")
                        .rootVolumeSize(Size.gibibytes(120))
                        .build()))
                .replicas(2)
                .taints(List.of(Taint.builder().key("dedicated").value("shop").effect(TaintEffect.NO_SCHEDULE).build()))
                .build();

        var shop = Chart.Builder.create(app, "shop").namespace("shop").build();
        prod.addChart(shop);
        var database = PostgreSql.Builder.create(shop, "Db").version("17").build();
        ServiceBinding.Builder.create(shop, "Orders")
                .service(database.addUser("orders"))
                .workload(Workload.fromName(WorkloadKind.DEPLOYMENT, "api"))
                .env(Map.of("PGUSER", "POSTGRESQL_USER", "PGHOST", "POSTGRESQL_HOST"))
                .build();

        app.synth();
    }
}

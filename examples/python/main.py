from cdk8s import Chart, Duration, Size
from cdk8s_platform import App, Cluster, appcat, gardener, machineapi, openshift, servicebinding

app = App(edition=2)

garden = Chart(app, "garden")
gardener.ControllerRegistration(
    garden,
    "Acl",
    deployment=gardener.ControllerDeployment(
        garden,
        "AclChart",
        chart=gardener.HelmChart.from_oci("registry.example.org/charts/acl:1.4.0"),
        values={"replicaCount": 2, "allowedCidrs": ["192.0.2.0/24"]},
    ),
    resources=[gardener.ExtensionResource.extension("acl")],
)

# The checks follow the release that the cluster runs. The names of its subnets follow the release that installed it.
prod = Cluster(app, "prod", openshift="4.21", installed_with="4.15")

cluster = Chart(app, "cluster")
prod.add_chart(cluster)
openshift.KubeApiServer(cluster, "ApiServer", event_ttl=Duration.hours(1))
machineapi.MachinePool(
    cluster,
    "Workers",
    infrastructure_id="prod-x7k2p",
    zones=["eu-west-1a", "eu-west-1b"],
    provider=machineapi.Provider.aws(
        ami="ami-0123456789abcdef0", instance_type="m6i.xlarge", root_volume_size=Size.gibibytes(120)
    ),
    replicas=2,
    taints=[machineapi.Taint(key="dedicated", value="shop", effect=machineapi.TaintEffect.NO_SCHEDULE)],
)

shop = Chart(app, "shop", namespace="shop")
prod.add_chart(shop)
database = appcat.PostgreSql(shop, "Db", version="17")
servicebinding.ServiceBinding(
    shop,
    "Orders",
    service=database.add_user("orders"),
    workload=servicebinding.Workload.from_name(servicebinding.WorkloadKind.DEPLOYMENT, "api"),
    env={"PGUSER": "POSTGRESQL_USER", "PGHOST": "POSTGRESQL_HOST"},
)

app.synth()

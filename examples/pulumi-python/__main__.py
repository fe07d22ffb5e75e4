import pulumi
from cdk8s import Chart
from cdk8s_platform import App, appcat, machineapi, openshift

from chart_deployment import ChartDeployment


def cluster_chart(infrastructure_id):
    chart = Chart(App(edition=2), "cluster")
    openshift.Etcd(chart, "Etcd", log_level=openshift.LogLevel.DEBUG)
    machineapi.MachineSet(
        chart,
        "Workers",
        infrastructure_id=infrastructure_id,
        zone="eu-west-1a",
        provider=machineapi.Provider.aws(ami="ami-0123456789abcdef0", instance_type="m6i.xlarge"),
        replicas=2,
    )
    return chart


def shop_chart():
    chart = Chart(App(edition=2), "shop", namespace="default")
    appcat.PostgreSql(chart, "Db", version="17")
    return chart


# An input may be any Output, such as one of the stack that made the cluster.
cluster = ChartDeployment("cluster", cluster_chart, {"infrastructure_id": pulumi.Config().require("infrastructureId")})
shop = ChartDeployment("shop", shop_chart)

pulumi.export("database", shop.resources.apply(lambda resources: resources["VSHNPostgreSQL.vshn.appcat.vshn.io/default/db"].metadata["name"]))

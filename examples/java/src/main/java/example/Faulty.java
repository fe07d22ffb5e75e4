package example;

import org.cdk8s.Chart;
import org.example.cdk8splatform.App;
import org.example.cdk8splatform.machineapi.MachineAutoscaler;
import org.example.cdk8splatform.machineapi.MachineSet;

/** This app fails on purpose: the autoscaler's minimum is above its maximum. */
public final class Faulty {
    static App app() {
        var app = new App();
        MachineAutoscaler.Builder.create(new Chart(app, "cluster"), "Workers")
                .machineSet(MachineSet.fromMachineSetName("workers"))
                .minReplicas(6)
                .maxReplicas(3)
                .build();
        return app;
    }

    public static void main(String[] args) {
        app().synth();
    }
}

- id: machineconfig-001
  why: A custom pool with a config of each kind.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}, maxUnavailable: 10%}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: gpu}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /usr/local/bin/a, mode: 493, filesystem: root, contents: {source: "data:;base64,YQ==\n"}}]}, systemd: {units: [{name: a.service, dropins: [{name: a.conf, contents: ''}]}]}, passwd: {users: [{name: core, sshAuthorizedKeys: [a, b]}]}, networkd: {}}, extensions: [usbguard], kernelType: realtime, fips: false}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}, kubeletConfig: {maxPods: 300, evictionHard: {memory.available: 1Gi}, cpuManagerReconcilePeriod: 5s, featureGates: {}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: ContainerRuntimeConfig
      metadata: {name: runtime}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, containerRuntimeConfig: {pidsLimit: 2048, logSizeMax: '-1', defaultRuntime: crun}}
  expect: accept
  basis: source
- id: machineconfig-002
  why: A pool that selects only its own role.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: gpu}}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
  expect: reject
  rule: machineconfig/pool-inherits-worker
  path: spec.machineConfigSelector
  basis: source
- id: machineconfig-003
  why: Nothing refuses such a pool before 4.18.
  flags:
    - --openshift
    - '4.17'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: gpu}}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
  expect: warn
  rule: machineconfig/pool-inherits-worker
  path: spec.machineConfigSelector
  basis: source
- id: machineconfig-004
  why: NotIn selects the workers too.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: NotIn, values: [master]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
  expect: accept
  basis: source
- id: machineconfig-005
  why: A patch of an installed pool needs no selector.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: worker, labels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}
      spec: {paused: true}
  expect: accept
  basis: source
- id: machineconfig-006
  why: An unknown selector operator.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchExpressions: [{key: a, operator: Is}]}}
  expect: warn
  rule: machineconfig/selector-invalid
  path: spec.nodeSelector
  basis: source
- id: machineconfig-007
  why: An empty node selector.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {}}
  expect: warn
  rule: machineconfig/pool-selects-no-nodes
  path: spec.nodeSelector
  basis: source
- id: machineconfig-008
  why: Another selector on the worker pool.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: worker, labels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}
      spec: {machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}, nodeSelector: {matchLabels: {a: b}}}
  expect: warn
  rule: machineconfig/pool-field-overwritten
  path: spec.nodeSelector
  basis: source
- id: machineconfig-009
  why: A rendered config in the manifest.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}, configuration: {name: rendered-gpu-1}}
  expect: warn
  rule: machineconfig/pool-field-overwritten
  path: spec.configuration
  basis: source
- id: machineconfig-010
  why: A count in quotes.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}, maxUnavailable: '2'}
  expect: warn
  rule: machineconfig/max-unavailable
  path: spec.maxUnavailable
  basis: source
- id: machineconfig-011
  why: Zero does not pause.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}, maxUnavailable: 0}
  expect: warn
  rule: machineconfig/max-unavailable
  path: spec.maxUnavailable
  basis: source
- id: machineconfig-012
  why: Two pools of separate nodes.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: infra, labels: {pools.operator.machineconfiguration.openshift.io/infra: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ''}}}
  expect: accept
  basis: source
- id: machineconfig-013
  why: One pool selects every worker.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: all, labels: {pools.operator.machineconfiguration.openshift.io/all: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, all]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ''}}}
  expect: warn
  rule: machineconfig/node-in-two-pools
  path: spec.nodeSelector
  basis: source
- id: machineconfig-014
  why: A set gives its nodes two roles.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: infra, labels: {pools.operator.machineconfiguration.openshift.io/infra: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ''}}}
    - apiVersion: machine.openshift.io/v1beta1
      kind: MachineSet
      metadata: {name: gpu, namespace: openshift-machine-api}
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {metadata: {labels: {node-role.kubernetes.io/gpu: '', node-role.kubernetes.io/infra: ''}}, providerSpec: {value: {apiVersion: baremetal.cluster.k8s.io/v1alpha1, kind: BareMetalMachineProviderSpec}}}}}
  expect: warn
  rule: machineconfig/node-in-two-pools
  path: spec.nodeSelector
  basis: source
- id: machineconfig-015
  why: The pool may exist in the cluster.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: infra}}
      spec: {config: {ignition: {version: 3.4.0}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/infra: ''}}, kubeletConfig: {}}
  expect: accept
  basis: source
- id: machineconfig-016
  why: A slip in the role.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: workers}}
      spec: {config: {ignition: {version: 3.4.0}}}
  expect: warn
  rule: machineconfig/no-pool
  path: metadata.labels
  basis: source
- id: machineconfig-017
  why: A role that no stated pool takes.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: storage}}
      spec: {config: {ignition: {version: 3.4.0}}}
  expect: warn
  rule: machineconfig/no-pool
  path: metadata.labels
  basis: source
- id: machineconfig-018
  why: No selector at all.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {}, kubeletConfig: {}}
  expect: warn
  rule: machineconfig/no-pool
  path: spec.machineConfigPoolSelector
  basis: source
- id: machineconfig-019
  why: The pool lacks the label.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu}
      spec: {machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, gpu]}]}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}, kubeletConfig: {}}
  expect: warn
  rule: machineconfig/no-pool
  path: spec.machineConfigPoolSelector
  basis: source
- id: machineconfig-020
  why: The pool does not take its own role.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfigPool
      metadata: {name: gpu, labels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}
      spec: {machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}, nodeSelector: {matchLabels: {node-role.kubernetes.io/gpu: ''}}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/gpu: ''}}, kubeletConfig: {}}
  expect: warn
  rule: machineconfig/generated-config-unselected
  path: spec.machineConfigPoolSelector
  basis: source
- id: machineconfig-021
  why: Ignition 3.5 on 4.19.
  flags:
    - --openshift
    - '4.19'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.5.0}}}
  expect: accept
  basis: source
- id: machineconfig-022
  why: Ignition 3.5 on 4.18.
  flags:
    - --openshift
    - '4.18'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.5.0}}}
  expect: warn
  rule: machineconfig/ignition-version
  path: spec.config.ignition.version
  basis: source
- id: machineconfig-023
  why: No Ignition version.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {}}}
  expect: warn
  rule: machineconfig/ignition-version
  path: spec.config.ignition.version
  basis: source
- id: machineconfig-024
  why: Ignition 2 has other fields.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 2.2.0}, systemd: {units: [{name: a.service, enable: true}]}}}
  expect: accept
  basis: source
- id: machineconfig-025
  why: A mode in quotes.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: 'data:,a'}, mode: '0644'}]}}}
  expect: warn
  rule: machineconfig/ignition-type
  path: spec.config.storage.files[0].mode
  basis: source
- id: machineconfig-026
  why: Butane in place of Ignition.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {inline: a}}]}}}
  expect: warn
  rule: machineconfig/ignition-unknown-field
  path: spec.config.storage.files[0].contents.inline
  basis: source
- id: machineconfig-027
  why: A relative path.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: etc/a, contents: {source: 'data:,a'}}]}}}
  expect: warn
  rule: machineconfig/file-path
  path: spec.config.storage.files[0].path
  basis: source
- id: machineconfig-028
  why: A read-only folder.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /usr/bin/a, contents: {source: 'data:,a'}}]}}}
  expect: warn
  rule: machineconfig/file-path
  path: spec.config.storage.files[0].path
  basis: source
- id: machineconfig-029
  why: An octal mode without its zero.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: 'data:,a'}, mode: 644}]}}}
  expect: warn
  rule: machineconfig/file-mode
  path: spec.config.storage.files[0].mode
  basis: source
- id: machineconfig-030
  why: A remote source.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: https://example.org/a}}]}}}
  expect: warn
  rule: machineconfig/file-contents
  path: spec.config.storage.files[0].contents.source
  basis: source
- id: machineconfig-031
  why: A space in a data URL.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: 'data:,a b'}}]}}}
  expect: warn
  rule: machineconfig/file-contents
  path: spec.config.storage.files[0].contents.source
  basis: source
- id: machineconfig-032
  why: Base64 without its padding.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: 'data:;base64,YQ'}}]}}}
  expect: warn
  rule: machineconfig/file-contents
  path: spec.config.storage.files[0].contents.source
  basis: source
- id: machineconfig-033
  why: Plain contents that claim gzip.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: 'data:,a', compression: gzip}}]}}}
  expect: warn
  rule: machineconfig/file-contents
  path: spec.config.storage.files[0].contents.compression
  basis: source
- id: machineconfig-034
  why: Appending.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/a, contents: {source: 'data:,a'}, append: [{source: 'data:,a'}]}]}}}
  expect: warn
  rule: machineconfig/file-contents
  path: spec.config.storage.files[0].append
  basis: source
- id: machineconfig-035
  why: A unit without a type.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, systemd: {units: [{name: a}]}}}
  expect: warn
  rule: machineconfig/unit-name
  path: spec.config.systemd.units[0].name
  basis: source
- id: machineconfig-036
  why: One unit twice.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, systemd: {units: [{name: a.service}, {name: a.service}]}}}
  expect: warn
  rule: machineconfig/ignition-duplicate
  path: spec.config.systemd.units[1].name
  basis: source
- id: machineconfig-037
  why: Another user.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: admin}]}}}
  expect: warn
  rule: machineconfig/core-user
  path: spec.config.passwd.users[0].name
  basis: source
- id: machineconfig-038
  why: Groups for core.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, passwd: {users: [{name: core, groups: [wheel]}]}}}
  expect: warn
  rule: machineconfig/core-user
  path: spec.config.passwd.users[0].groups
  basis: source
- id: machineconfig-039
  why: A directory on a running cluster.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}, storage: {directories: [{path: /etc/a}]}}}
  expect: warn
  rule: machineconfig/install-only
  path: spec.config.storage.directories
  basis: source
- id: machineconfig-040
  why: FIPS on a running cluster.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}}, fips: true}
  expect: warn
  rule: machineconfig/install-only
  path: spec.fips
  basis: source
- id: machineconfig-041
  why: FIPS stays as it was.
  previous:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}}, fips: true}
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}}, fips: true, kernelArguments: [a]}
  expect: accept
  basis: source
- id: machineconfig-042
  why: An unknown kernel.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}}, kernelType: rt}
  expect: warn
  rule: machineconfig/kernel-type
  path: spec.kernelType
  basis: source
- id: machineconfig-043
  why: The extension wasm on 4.21.
  flags:
    - --openshift
    - '4.21'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}}, extensions: [wasm]}
  expect: accept
  basis: source
- id: machineconfig-044
  why: The extension wasm on 4.22.
  flags:
    - --openshift
    - '4.22'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: settings, labels: {machineconfiguration.openshift.io/role: worker}}
      spec: {config: {ignition: {version: 3.4.0}}, extensions: [wasm]}
  expect: warn
  rule: machineconfig/extension
  path: spec.extensions
  basis: source
- id: machineconfig-045
  why: The cluster DNS.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {clusterDNS: [10.0.0.10]}}
  expect: warn
  rule: machineconfig/kubelet-field-forbidden
  path: spec.kubeletConfig.clusterDNS
  basis: source
- id: machineconfig-046
  why: Swap on 4.20.
  flags:
    - --openshift
    - '4.20'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {failSwapOn: false}}
  expect: accept
  basis: source
- id: machineconfig-047
  why: Swap on 4.21.
  flags:
    - --openshift
    - '4.21'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {failSwapOn: false}}
  expect: warn
  rule: machineconfig/kubelet-field-forbidden
  path: spec.kubeletConfig.failSwapOn
  basis: source
- id: machineconfig-048
  why: A slip in a kubelet field.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {maxPod: 300}}
  expect: warn
  rule: machineconfig/kubelet-field-unknown
  path: spec.kubeletConfig.maxPod
  basis: source
- id: machineconfig-049
  why: A field of 4.19 on 4.18.
  flags:
    - --openshift
    - '4.18'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {singleProcessOOMKill: true}}
  expect: warn
  rule: machineconfig/kubelet-field-unknown
  path: spec.kubeletConfig.singleProcessOOMKill
  basis: source
- id: machineconfig-050
  why: Go ignores the case of a key.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {kubeApiQps: 80}}
  expect: accept
  basis: source
- id: machineconfig-051
  why: A number where Go wants a string.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {systemReserved: {cpu: 1}}}
  expect: warn
  rule: machineconfig/kubelet-field-type
  path: spec.kubeletConfig.systemReserved.cpu
  basis: source
- id: machineconfig-052
  why: A duration without a unit.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {imageMinimumGCAge: '5'}}
  expect: warn
  rule: machineconfig/kubelet-field-type
  path: spec.kubeletConfig.imageMinimumGCAge
  basis: source
- id: machineconfig-053
  why: Two ways to reserve.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {systemReserved: {cpu: '1'}}, autoSizingReserved: true}
  expect: warn
  rule: machineconfig/kubelet-value
  path: spec.kubeletConfig.systemReserved
  basis: source
- id: machineconfig-054
  why: The log level 0 on 4.21.
  flags:
    - --openshift
    - '4.21'
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {}, logLevel: 0}
  expect: warn
  rule: machineconfig/kubelet-value
  path: spec.logLevel
  basis: source
- id: machineconfig-055
  why: Two configs for one pool.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: kubelet}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {maxPods: 300}}
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: KubeletConfig
      metadata: {name: pids}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, kubeletConfig: {podPidsLimit: 8192}}
  expect: warn
  rule: machineconfig/kubelet-configs-overlap
  path: spec.machineConfigPoolSelector
  basis: source
- id: machineconfig-056
  why: Too few processes.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: ContainerRuntimeConfig
      metadata: {name: runtime}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, containerRuntimeConfig: {pidsLimit: 10}}
  expect: warn
  rule: machineconfig/runtime-value
  path: spec.containerRuntimeConfig.pidsLimit
  basis: source
- id: machineconfig-057
  why: A log of 8 KiB.
  objects:
    - apiVersion: machineconfiguration.openshift.io/v1
      kind: ContainerRuntimeConfig
      metadata: {name: runtime}
      spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}, containerRuntimeConfig: {logSizeMax: 8Ki}}
  expect: warn
  rule: machineconfig/runtime-value
  path: spec.containerRuntimeConfig.logSizeMax
  basis: source

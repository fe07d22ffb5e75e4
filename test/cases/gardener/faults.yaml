- id: extension-required-filled
  why: The defaulting webhook writes an absent required string back as empty before the schema is checked, so the Extension is stored and never installed.
    The same holds for kind, resources[].name, resourceRef and its parts, matchExpressions[].key and null list items.
  command: validate
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: sample
    spec:
      resources:
      - kind: Network
      deployment:
        extension:
          helm:
            ociRepository:
              ref: registry.example.org/charts/sample:1.0.0
  expect: warn
  rule: gardener/res-type
  path: spec.resources[0].type
  basis: upstream-code
- id: legacy-key-case
  why: providerConfig of a v1beta1 helm deployment is read without regard to the case of its keys.
  command: validate
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerDeployment
    metadata:
      name: sample
    type: helm
    providerConfig:
      ociRepository:
        Repository: registry.example.org/charts/sample
        Tag: 1.0.0
  expect: accept
  basis: upstream-code
- id: generate-name-not-label
  why: generateName must be a DNS label prefix on the three core kinds.
  command: validate
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      generateName: a.b-
    helm:
      ociRepository:
        ref: registry.example.org/charts/sample:1.0.0
  expect: reject
  rule: gardener/name-dns-label
  path: metadata.generateName
  basis: upstream-code
- id: oci-hub-without-namespace
  why: The strict reference parser refuses docker.io without a namespace, a path of one character, and a port that is no number.
  command: validate
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: sample
    helm:
      ociRepository:
        ref: docker.io/sample:1
  expect: warn
  rule: gardener/oci-unpullable
  path: helm.ociRepository.ref
  basis: source-reading
- id: oci-tag-in-repository-with-digest
  why: A tag inside repository beside a digest parses; so does a tag field of the form tag@digest.
  command: validate
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: sample
    helm:
      ociRepository:
        repository: registry.example.org/charts/sample:1.0.0
        digest: sha256:ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12
  expect: accept
  basis: source-reading
- id: admission-one-chart
  why: The care controller reads the ManagedResources of both admission charts, so with one chart AdmissionHealthy stays Unknown and wait never ends.
  command: validate
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: sample
    spec:
      resources:
      - kind: Network
        type: sample
      deployment:
        extension:
          helm:
            ociRepository:
              ref: registry.example.org/charts/sample:1.0.0
        admission:
          runtimeCluster:
            helm:
              ociRepository:
                ref: registry.example.org/charts/sample:1.0.0
  expect: warn
  rule: gardener/ext-admission-partial
  path: spec.deployment.admission
  basis: source-reading
- id: two-aliases-one-secret
  why: The operator copies the Secret once per used alias, and its registry refuses the second copy, so the Extension is never installed.
  command: validate
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: sample
    spec:
      resources:
      - kind: Network
        type: sample
      deployment:
        extension:
          helm:
            ociRepository:
              ref: registry.example.org/charts/sample:1.0.0
          values:
            a: '{{ .resources.one.data.key }}'
            b: '{{ .resources.two.data.key }}'
        resources:
        - name: one
          resourceRef:
            apiVersion: v1
            kind: Secret
            name: source
        - name: two
          resourceRef:
            apiVersion: v1
            kind: Secret
            name: source
  expect: warn
  rule: gardener/ext-copied-twice
  path: spec.deployment.resources[1].resourceRef.name
  basis: source-reading
- id: seed-region-label-overwritten
  why: The server overwrites the provider and region labels of a Seed from its spec.
  command: validate
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: sample
    helm:
      ociRepository:
        ref: registry.example.org/charts/sample:1.0.0
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: sample
    spec:
      deployment:
        policy: Always
        deploymentRefs:
        - name: sample
        seedSelector:
          matchLabels:
            seed.gardener.cloud/region: north-1
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Seed
    metadata:
      name: seed-a
      labels:
        seed.gardener.cloud/region: north
    spec:
      provider:
        type: sample
        region: north-1
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: sample
    spec:
      registrationRef:
        name: sample
      seedRef:
        name: seed-a
      deploymentRef:
        name: sample
  expect: accept
  basis: source-reading
- id: shoot-image-not-registered
  why: The garden refuses a Shoot whose operating system has no primary registration, scheduled or not.
  command: placement
  flags:
  - --complete
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: provider-lab
    helm:
      ociRepository:
        ref: registry.example.org/charts/provider-lab:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: provider-lab
    spec:
      resources:
      - kind: ControlPlane
        type: lab
      - kind: Infrastructure
        type: lab
      - kind: Worker
        type: lab
      deployment:
        deploymentRefs:
        - name: provider-lab
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: net
    helm:
      ociRepository:
        ref: registry.example.org/charts/net:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: net
    spec:
      resources:
      - kind: Network
        type: calico
      deployment:
        deploymentRefs:
        - name: net
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: os
    helm:
      ociRepository:
        ref: registry.example.org/charts/os:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: os
    spec:
      resources:
      - kind: OperatingSystemConfig
        type: gardenlinux
      deployment:
        deploymentRefs:
        - name: os
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: audit
    helm:
      ociRepository:
        ref: registry.example.org/charts/audit:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: audit
    spec:
      resources:
      - kind: Extension
        type: audit
      deployment:
        deploymentRefs:
        - name: audit
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: edge
    helm:
      ociRepository:
        ref: registry.example.org/charts/edge:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: edge
    spec:
      resources:
      - kind: Extension
        type: edge
        clusterCompatibility:
        - seed
      deployment:
        deploymentRefs:
        - name: edge
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Seed
    metadata:
      name: eu1
    spec:
      provider:
        type: lab
        region: r1
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Shoot
    metadata:
      name: app
      namespace: garden-lab
    spec:
      provider:
        type: lab
        workers:
        - name: w
          machine:
            type: m
            image:
              name: ubuntu
      extensions: []
      networking:
        type: calico
  expect: fails
  basis: source-reading
- id: shoot-covered
  why: Everything that this Shoot needs is registered.
  command: placement
  flags:
  - --complete
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: provider-lab
    helm:
      ociRepository:
        ref: registry.example.org/charts/provider-lab:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: provider-lab
    spec:
      resources:
      - kind: ControlPlane
        type: lab
      - kind: Infrastructure
        type: lab
      - kind: Worker
        type: lab
      deployment:
        deploymentRefs:
        - name: provider-lab
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: net
    helm:
      ociRepository:
        ref: registry.example.org/charts/net:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: net
    spec:
      resources:
      - kind: Network
        type: calico
      deployment:
        deploymentRefs:
        - name: net
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: os
    helm:
      ociRepository:
        ref: registry.example.org/charts/os:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: os
    spec:
      resources:
      - kind: OperatingSystemConfig
        type: gardenlinux
      deployment:
        deploymentRefs:
        - name: os
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: audit
    helm:
      ociRepository:
        ref: registry.example.org/charts/audit:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: audit
    spec:
      resources:
      - kind: Extension
        type: audit
      deployment:
        deploymentRefs:
        - name: audit
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: edge
    helm:
      ociRepository:
        ref: registry.example.org/charts/edge:v1.0.0
    injectGardenKubeconfig: true
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: edge
    spec:
      resources:
      - kind: Extension
        type: edge
        clusterCompatibility:
        - seed
      deployment:
        deploymentRefs:
        - name: edge
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Seed
    metadata:
      name: eu1
    spec:
      provider:
        type: lab
        region: r1
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Shoot
    metadata:
      name: app
      namespace: garden-lab
    spec:
      provider:
        type: lab
        workers:
        - name: w
          machine:
            type: m
            image:
              name: gardenlinux
      extensions:
      - type: audit
      networking:
        type: calico
  expect: passes
  basis: source-reading

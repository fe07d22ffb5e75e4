apiVersion: servicebinding.io/v1
kind: ClusterWorkloadResourceMapping
metadata:
  name: scaledjobs.keda.sh
spec:
  versions:
    - annotations: .spec.jobTargetRef.template.metadata.annotations
      containers:
        - env: .env
          name: .name
          path: .spec.jobTargetRef.template.spec.initContainers[*]
          volumeMounts: .volumeMounts
        - env: .env
          name: .name
          path: .spec.jobTargetRef.template.spec.containers[*]
          volumeMounts: .volumeMounts
      version: "*"
      volumes: .spec.jobTargetRef.template.spec.volumes
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    servicebinding.io/controller: "true"
  name: servicebinding-workload-scaledjobs.keda.sh
rules:
  - apiGroups:
      - keda.sh
    resources:
      - scaledjobs
    verbs:
      - get
      - list
      - watch
      - update
      - patch

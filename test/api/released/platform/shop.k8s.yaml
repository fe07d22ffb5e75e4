apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  namespace: shop
spec:
  selector:
    matchLabels:
      app: orders
  template:
    metadata:
      labels:
        app: orders
    spec:
      containers:
        - image: registry.example.org/orders:2.1.0
          name: orders
---
apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNPostgreSQL
metadata:
  name: db
  namespace: shop
spec:
  compositionRef:
    name: vshnpostgres.vshn.appcat.vshn.io
  parameters:
    service:
      access:
        - user: orders
      majorVersion: "17"
  writeConnectionSecretToRef:
    name: db-postgresql-credentials
---
apiVersion: servicebinding.io/v1
kind: ServiceBinding
metadata:
  name: orders-db
  namespace: shop
spec:
  name: orders-db
  service:
    apiVersion: v1
    kind: Secret
    name: db-orders
  type: postgresql
  workload:
    apiVersion: apps/v1
    kind: Deployment
    name: orders

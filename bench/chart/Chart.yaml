apiVersion: v2
name: machine-sets
description: The MachineSets of the benchmark, as a Helm chart
version: 0.0.0

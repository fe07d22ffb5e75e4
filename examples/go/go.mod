module example.org/platform-example

go 1.25

require (
	example.org/cdk8s-platform-go/cdk8splatform v0.0.0
	github.com/aws/constructs-go/constructs/v10 v10.8.1
	github.com/aws/jsii-runtime-go v1.139.0
	github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2 v2.66.3
)

replace example.org/cdk8s-platform-go/cdk8splatform => ../../dist/go/cdk8splatform

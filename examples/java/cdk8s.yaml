language: java
app: mvn --quiet compile exec:java

"""Task types by simple name. One that is in neither set may extend `Test`."""

TEST_TYPES = frozenset({"Test", "AbstractTestTask", "KotlinJvmTest", "AndroidUnitTest"})

_GRADLES_OWN = """
    AbstractArchiveTask AbstractCompile AbstractCopyTask AbstractExecTask AntlrTask Checkstyle CodeNarc ConventionTask
    Copy CreateStartScripts DefaultTask Delete DependencyInsightReportTask DependencyReportTask Ear Exec
    GenerateBuildDashboard GenerateIvyDescriptor GenerateMavenPom GenerateModuleMetadata GradleBuild GroovyCompile
    Groovydoc HtmlDependencyReportTask JacocoCoverageVerification JacocoMerge JacocoReport Jar JavaCompile JavaExec
    Javadoc Pmd ProcessResources PublishToIvyRepository PublishToMavenLocal PublishToMavenRepository ScalaCompile
    ScalaDoc Sign SourceTask Sync Tar Task TestReport Upload ValidatePlugins War Wrapper WriteProperties Zip
"""
# Model-labelled from what each is for.
_OF_COMMON_PLUGINS = """
    AsciidoctorTask BootBuildImage BootJar BootRun BootWar Bundle DependencyUpdatesTask Detekt DetektCreateBaselineTask
    DockerBuildImage DockerPushImage Dockerfile DokkaTask Download FlywayMigrateTask GenerateTask JapicmpTask
    KotlinCompile NodeTask NpmTask NpxTask RatTask Resolve ResolveTask ShadowJar SpotBugsTask YarnTask
"""
OTHER_TYPES = frozenset(_GRADLES_OWN.split() + _OF_COMMON_PLUGINS.split())

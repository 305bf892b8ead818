"""What plugins from outside the repository do to tests. Of any other plugin, nothing can be told."""

from functools import lru_cache

JAVA = "java"
ANDROID = "com.android.base"
MULTIPLATFORM = "org.jetbrains.kotlin.multiplatform"
SPRING_BOOT = "org.springframework.boot"


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# The plugins that another one applies.
IMPLIED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        _words("java-library application groovy scala war antlr java-test-fixtures org.jetbrains.kotlin.jvm"), (JAVA,)
    ),
    **dict.fromkeys(_words("java-gradle-plugin java-library-distribution"), ("java-library",)),
    "groovy-gradle-plugin": ("java-gradle-plugin", "groovy"),
    "kotlin-dsl": ("java-gradle-plugin", "org.jetbrains.kotlin.jvm"),
    "kotlin": ("org.jetbrains.kotlin.jvm",),
    "kotlin-multiplatform": (MULTIPLATFORM,),
    "kotlin-android": ("org.jetbrains.kotlin.android",),
    JAVA: ("java-base", "jvm-test-suite"),
    **dict.fromkeys(
        _words("com.android.application com.android.library com.android.dynamic-feature android android-library"),
        (ANDROID,),
    ),
}

# They put every Test task on the JUnit Platform, and may add to its class path.
CHOOSE_PLATFORM = frozenset({"de.mannodermaus.android-junit5", "de.mannodermaus.android-junit"})
# They choose a framework, or add tasks that run tests, by settings of their own.
CONFIGURE_TESTS = _words(
    """
    io.micronaut. io.quarkus io.kotest org.junit.platform.gradle.plugin org.unbroken-dome.test-sets nebula.integtest
    nebula.facet com.netflix.nebula.integtest com.netflix.nebula.facet com.palantir.baseline-testing
    org.grails.
    org.springframework.cloud.contract com.coditory.integration-test
    """
)

# Each entry stands for itself and for the ids that continue it after a dot or a dash.
_HARMLESS = frozenset(
    _words(
        """
        base java java-library application groovy scala war ear antlr distribution idea eclipse maven ivy-publish
        signing jacoco checkstyle pmd codenarc findbugs osgi project-report project-reports
        build-dashboard version-catalog
        jvm-test-suite jvm-toolchains jvm-ecosystem test-report-aggregation lifecycle-base reporting-base

        org.jetbrains.kotlin org.jetbrains.kotlinx org.jetbrains.dokka org.jetbrains.compose
        org.jetbrains.gradle.plugin.idea-ext org.jetbrains.changelog binary-compatibility-validator
        com.google.devtools.ksp com.android com.google.gms com.google.firebase com.google.android.gms
        com.google.dagger dagger.hilt

        org.springframework.boot spring-boot io.spring.dependency-management io.spring.javaformat io.spring.nohttp
        org.graalvm.buildtools.native org.hibernate.orm org.flywaydb org.liquibase nu.studer.jooq org.openapi.generator
        com.google.protobuf io.swagger org.springdoc org.openjfx com.github.node-gradle com.github.davidmc24.gradle
        io.freefair.lombok io.freefair.aspectj io.franzbecker.gradle-lombok net.ltgt com.github.gmazzo.buildconfig

        com.diffplug com.github.spotbugs com.github.sherter.google-java-format org.jlleitschuh.gradle
        org.jmailen.kotlinter io.gitlab.arturbosch.detekt dev.detekt com.ncorti.ktfmt com.palantir.java-format
        org.sonarqube org.owasp org.nosphere.apache.rat com.github.hierynomus.license license com.github.jk1
        org.cadixdev.licenser de.thetaphi.forbiddenapis ru.vyarus.animalsniffer org.checkerframework org.openrewrite
        com.github.ben-manes.versions se.patrikerdes.use-latest-versions com.autonomousapps.dependency-analysis
        com.dropbox.dependency-guard org.cyclonedx com.palantir.revapi org.revapi me.champeau.gradle.japicmp
        org.scoverage com.github.kt3k.coveralls com.github.nbaztec.coveralls-jacoco info.solidsoft.pitest
        me.champeau.jmh me.champeau.gradle.jmh io.morethan.jmhreport io.github.reyerizo.gradle.jcstress
        com.adarshr.test-logger org.gradle.test-retry test-retry

        com.github.johnrengelman.shadow io.github.goooler.shadow com.gradleup biz.aQute.bnd com.google.cloud.tools.jib
        com.bmuschko.docker com.palantir.docker com.palantir.git-version com.gorylenko.gradle-git-properties
        org.ajoberstar io.github.gradle-nexus io.codearte.nexus-staging de.marcphilipp.nexus-publish com.jfrog
        com.vanniktech.maven.publish com.gradle org.jreleaser org.shipkit net.researchgate.release
        pl.allegro.tech.build.axion-release nebula.release com.netflix.nebula.release org.asciidoctor org.antora
        de.undercouch.download com.google.osdetector org.beryx com.github.tjni.captainhook org.hidetake.ssh
        toolchains.foojay-resolver app.cash.burst app.cash.sqldelight io.github.takahirom.roborazzi
        com.netflix.nebula.info com.netflix.nebula.contacts com.netflix.nebula.maven com.netflix.nebula.javadoc-jar
        com.netflix.nebula.source-jar com.netflix.nebula.publish-verification nebula.info nebula.maven
        nebula.optional-base io.spring.develocity.conventions io.spring.antora dev.sigstore org.inferred.processors
        com.github.alisiikh.scalastyle
        com.netflix.nebula.project io.github.ben-manes.versions net.nemerosa.versioning
        net.vivin.gradle-semantic-build-versioning org.gradlex.jvm-dependency-conflict-resolution
        com.google.cloud.tools.appengine com.palantir.consistent-versions com.palantir.baseline-idea
        com.palantir.baseline-config com.palantir.baseline-checkstyle com.palantir.baseline-error-prone
        com.palantir.baseline-class-uniqueness com.palantir.baseline-reproducibility
        com.palantir.baseline-exact-dependencies com.palantir.baseline-release-compatibility
        """
    )
)

# No id that continues one of these is known.
_HARMLESS_AS_WRITTEN = frozenset(IMPLIED) | frozenset(
    _words(
        """
        java-base java-platform maven-publish jacoco-report-aggregation eclipse-wtp kotlin-kapt kotlin-spring kotlin-jpa
        kotlin-allopen kotlin-noarg kotlin-parcelize kotlin-android-extensions kotlinx-serialization kotlinx-atomicfu
        androidx.room androidx.navigation.safeargs androidx.navigation.safeargs.kotlin androidx.baselineprofile
        """
    )
)

_ID_BY_CLASS = {
    "JavaPlugin": JAVA,
    "JavaBasePlugin": "java-base",
    "JavaLibraryPlugin": "java-library",
    "JavaTestFixturesPlugin": "java-test-fixtures",
    "JavaPlatformPlugin": "java-platform",
    "JavaGradlePluginPlugin": "java-gradle-plugin",
    "JvmTestSuitePlugin": "jvm-test-suite",
    "MavenPublishPlugin": "maven-publish",
    "SpringBootPlugin": SPRING_BOOT,
    "DependencyManagementPlugin": "io.spring.dependency-management",
    "SpotlessPlugin": "com.diffplug.spotless",
    "ShadowPlugin": "com.gradleup.shadow",
    **{
        f"{name.capitalize()}Plugin": name
        for name in _words("base application groovy scala war idea eclipse signing jacoco checkstyle pmd")
    },
}


def id_of_class(name: str) -> str | None:
    return _ID_BY_CLASS.get(name)


@lru_cache(maxsize=512)
def is_harmless(plugin_id: str) -> bool:
    """Whether it leaves alone the framework, the engines and the choice of classes."""
    if plugin_id in _HARMLESS:
        return True
    starts = (plugin_id[:end] for end, character in enumerate(plugin_id) if character in ".-")
    # `java-conventions` is anyone's, where `com.diffplug.spotless` is its vendor's.
    return plugin_id in _HARMLESS_AS_WRITTEN or any(start in _HARMLESS and "." in start for start in starts)

package sluice.bridge;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.flowable.common.engine.api.FlowableException;

/** Keeps calls to what the application has listed. Each refusal says how to list it. */
final class Gate {
    /** Plain data, which any listed class may hold or return. */
    private static final Pattern DATA = Pattern.compile(
        "java\\.lang\\.(Object|String|StringBuilder|Boolean|Character|Number|Byte|Short|Integer|Long|Float|Double|Enum)"
        + "|java\\.(math|time)\\.[\\w$]+|java\\.sql\\.(Date|Time|Timestamp)|org\\.joda\\.time\\..+"
        + "|java\\.util\\.(?!ServiceLoader|Timer|ResourceBundle|Formatter|Scanner)[\\w$]+"
        + "|java\\.util\\.stream\\..+|sun\\.util\\.calendar\\.ZoneInfo"
        + "|java\\.util\\.concurrent\\.(Concurrent|CopyOnWrite|atomic\\.Atomic|locks\\.)[\\w$]+"
        + "|(com\\.fasterxml|tools)\\.jackson\\.databind\\.node\\.\\w+"
        + "|groovy\\.lang\\.GString|org\\.codehaus\\.groovy\\.runtime\\.GStringImpl|org\\.apache\\.groovy\\.json\\.internal\\.\\w+");

    private final Application application;
    private final Set<String> beans;

    Gate(Application application) {
        this.application = application;
        beans = Set.copyOf(application.beanNames());
    }

    Set<String> beanNames() {
        return beans;
    }

    ClassLoader classLoader() {
        return application.classLoader();
    }

    Object bean(String name) {
        if (beans.contains(name)) return application.bean(name);
        throw new FlowableException("The Java bridge has no listed bean '" + name
            + "'. Add it to sluice.bridge.beans, or give the standalone bridge --bean " + name + "=CLASS");
    }

    Object instantiate(String className) throws ReflectiveOperationException {
        if (!isListed(className)) throw unlisted(className);
        return Class.forName(className, true, classLoader()).getDeclaredConstructor().newInstance();
    }

    /** For a class that is to be deserialized, or whose object an expression looks into. */
    void requireData(String className) {
        String element = className.replaceFirst("^\\[+L(.*);$", "$1");
        if (!element.startsWith("[") && !isListed(element) && !DATA.matcher(element).matches()) throw unlisted(element);
    }

    void requireLanguage(String language) {
        if (application.scriptLanguages().contains(language.toLowerCase(Locale.ROOT))) return;
        throw new FlowableException("The Java bridge runs no scripts in " + language
            + ". Add the language to sluice.bridge.scripts, or give the standalone bridge --script " + language);
    }

    private boolean isListed(String className) {
        return application.packages().stream().anyMatch(name -> className.startsWith(name + "."));
    }

    private static FlowableException unlisted(String className) {
        return new FlowableException("The class " + className + " is in no package that the Java bridge lists. Add its "
            + "package to sluice.bridge.packages, or give the standalone bridge --package");
    }
}

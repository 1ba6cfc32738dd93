package sluice.bridge.standalone;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Starts the bridge again behind the application's jars, so that their Flowable and libraries win over its own. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        CommandLine line = new CommandLine(new Standalone());
        List<URL> urls = new ArrayList<>();
        try {
            line.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(line.getParseResult())) return;
            for (String entry : line.<Standalone>getCommand().classPath) {
                for (Path path : expand(entry)) urls.add(path.toUri().toURL());
            }
        } catch (CommandLine.ParameterException | IOException problem) {
            System.err.println("sluice-bridge: " + problem.getMessage());
            System.exit(CommandLine.ExitCode.USAGE);
        }
        urls.add(Launcher.class.getProtectionDomain().getCodeSource().getLocation());
        ClassLoader loader = new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass(Standalone.class.getName()).getMethod("main", String[].class).invoke(null, (Object) arguments);
    }

    /** A folder stands for its classes and for each jar in it. */
    private static List<Path> expand(String entry) throws IOException {
        Path path = new File(entry.replaceFirst("\\*$", "")).toPath();
        if (!Files.exists(path)) throw new IOException("The class path entry " + entry + " does not exist");
        if (!Files.isDirectory(path)) return List.of(path);
        try (Stream<Path> files = Files.list(path)) {
            return Stream.concat(Stream.of(path), files.filter(file -> file.toString().endsWith(".jar")).sorted())
                .collect(Collectors.toList());
        }
    }
}

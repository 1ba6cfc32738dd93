package launcher;

import org.flowable.common.engine.impl.identity.Authentication;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.ui.ModelMap;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.context.request.WebRequestInterceptor;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Runs Flowable 6, 7 or 8. It names no servlet class, since their package differs between those versions. */
@SpringBootApplication
public class Launcher {
    public static void main(String[] arguments) {
        SpringApplication.run(Launcher.class, arguments);
    }

    /** The walks were recorded as this user. */
    @Bean
    MappedInterceptor actAsAdmin() {
        return new MappedInterceptor(null, new WebRequestInterceptor() {
            @Override
            public void preHandle(WebRequest request) {
                Authentication.setAuthenticatedUserId("admin");
            }

            @Override
            public void postHandle(WebRequest request, ModelMap model) {}

            @Override
            public void afterCompletion(WebRequest request, Exception failure) {}
        });
    }
}

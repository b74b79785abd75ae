package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one version of one backend does. Rules are made on first use. Safe to share between threads. */
public final class Profile {
    /** Where rules come from: a recorded file, or changes to another profile. */
    public interface Rules {
        /** A rule for any operator, also for one that the profile has never heard of. */
        Rule ruleFor(Operator operator);

        /** The operators that it has heard of, sorted. */
        List<Operator> operators();

        /** Null unless the backend's programs name the kernels that an app must link. */
        default @Nullable DeviceRuntime runtime() {
            return null;
        }

        /** Whether a user says that the backend takes the operator, so that no recording has to. */
        default boolean isVouchedFor(Operator operator) {
            return false;
        }
    }

    private final String id;
    private final String revision;
    private final Traits traits;
    private final Rules rules;
    private final Map<Operator, Rule> made = new ConcurrentHashMap<>();

    public Profile(String id, String revision, Traits traits, Rules rules) {
        this.id = id;
        this.revision = revision;
        this.traits = traits;
        this.rules = rules;
    }

    /** Such as {@code onnx@2.13}, {@code onnx@2.13+opset23}, or the name in a user's file. */
    public String id() {
        return id;
    }

    /** A checksum of all that it was made from. */
    public String revision() {
        return revision;
    }

    public Traits traits() {
        return traits;
    }

    public List<Operator> operators() {
        return rules.operators();
    }

    /** Null for a backend that has nothing to say about a {@code .pte}. */
    public @Nullable DeviceRuntime runtime() {
        return rules.runtime();
    }

    public boolean isVouchedFor(Operator operator) {
        return rules.isVouchedFor(operator);
    }

    public Rule rule(Operator operator) {
        Rule rule = made.get(operator);
        if (rule == null) {
            rule = rules.ruleFor(operator);
            made.put(operator, rule);
        }
        return rule;
    }

    /** The rule whose lowerings and converter decide a saved call: its own, or that of the operator it is like. */
    public Rule deciding(Rule rule) {
        Operator like = rule.like();
        return like == null ? rule : rule(like);
    }
}

package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Node;
import dev.opcompat.report.DispatchFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The main graph's calls that have no converter as they were saved: what a plain lookup would report. */
final class DispatchFailures {
    private DispatchFailures() {}

    static List<DispatchFailure> of(Dataflow flow, Profile profile) {
        CallJudge judge = CallJudge.of(profile);
        List<@Nullable Refusal> byForm = new ArrayList<>();
        for (CallForm form : flow.forms()) {
            byForm.add(form.operator().equals(Operator.GETITEM) ? null : judge.asSaved(form, CallForm.Setting.PLAIN));
        }
        Map<Operator, List<Site>> refused = new HashMap<>();
        for (Site site : flow.sites()) {
            if (site.inRegion() || byForm.get(site.form().index()) == null) {
                continue;
            }
            List<Site> sites = refused.get(site.form().operator());
            if (sites == null) {
                sites = new ArrayList<>();
                refused.put(site.form().operator(), sites);
            }
            sites.add(site);
        }
        List<DispatchFailure> failures = new ArrayList<>();
        for (List<Site> sites : new TreeMap<>(refused).values()) {
            List<String> names = new ArrayList<>(sites.size());
            for (Site site : sites) {
                names.add(site.node().name());
            }
            Node first = sites.get(0).node();
            Refusal refusal =
                    Objects.requireNonNull(byForm.get(sites.get(0).form().index()));
            failures.add(new DispatchFailure(
                    first.operator(), Reasons.of(refusal, profile.traits()), first.toString(), names));
        }
        return failures;
    }
}

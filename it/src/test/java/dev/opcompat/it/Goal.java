package dev.opcompat.it;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/**
 * A goal as the plugin's descriptor tells Maven of it. What the descriptor leaves out is empty.
 *
 * @param parameters those that users can set
 */
record Goal(String name, String description, String phase, List<Parameter> parameters) {
    record Parameter(String name, String property, String defaultValue, boolean required, String description) {}

    /** All but the help goal, which Maven generates. */
    static List<Goal> all() throws IOException, ParserConfigurationException, SAXException {
        try (InputStream descriptor = Goal.class.getResourceAsStream("/META-INF/maven/plugin.xml")) {
            Element plugin = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(descriptor)
                    .getDocumentElement();
            return within(plugin, "mojos", "mojo").stream()
                    .map(Goal::of)
                    .filter(goal -> !goal.name().equals("help"))
                    .toList();
        }
    }

    private static Goal of(Element mojo) {
        List<Parameter> parameters = new ArrayList<>();
        for (Element parameter : within(mojo, "parameters", "parameter")) {
            if (text(parameter, "editable").equals("true")) {
                String name = text(parameter, "name");
                Element configured = within(mojo, "configuration", name).get(0);
                parameters.add(new Parameter(
                        name,
                        configured.getTextContent().replaceAll("^\\$\\{|}$", ""),
                        configured.getAttribute("default-value"),
                        text(parameter, "required").equals("true"),
                        text(parameter, "description")));
            }
        }
        return new Goal(text(mojo, "goal"), text(mojo, "description"), text(mojo, "phase"), parameters);
    }

    private static String text(Element parent, String name) {
        List<Element> found = children(parent, name);
        return found.isEmpty() ? "" : found.get(0).getTextContent().strip().replaceAll("\\s+", " ");
    }

    private static List<Element> within(Element parent, String group, String name) {
        return children(children(parent, group).get(0), name);
    }

    private static List<Element> children(Element parent, String name) {
        List<Element> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element && element.getTagName().equals(name)) {
                children.add(element);
            }
        }
        return children;
    }
}

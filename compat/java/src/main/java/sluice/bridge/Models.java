package sluice.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.flowable.bpmn.converter.BpmnXMLConverter;
import org.flowable.bpmn.model.BpmnModel;
import org.flowable.bpmn.model.FlowElement;
import org.flowable.bpmn.model.FlowableListener;
import org.flowable.bpmn.model.Process;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.engine.impl.persistence.deploy.ProcessDefinitionCacheEntry;
import org.flowable.engine.repository.ProcessDefinition;

/** Deployed definitions in Flowable's model classes, fetched when the application first asks for one. */
final class Models {
    private static final int MOST_MODELS = 500;

    private final Bridge bridge;
    private final Map<String, ProcessDefinitionCacheEntry> known =
        Collections.synchronizedMap(new Recent<>(MOST_MODELS));

    Models(Bridge bridge) {
        this.bridge = bridge;
    }

    ProcessDefinitionCacheEntry of(String definitionId) {
        ProcessDefinitionCacheEntry entry = known.get(definitionId);
        if (entry != null) return entry;
        JsonNode found = bridge.engine().ask(Engine.request("model").put("id", definitionId));
        ProcessDefinition definition =
            Snapshot.listOf(ProcessDefinition.class, found.path("rows"), bridge.values).get(0);
        BpmnModel model = parse(found.path("xml").asText());
        entry = new ProcessDefinitionCacheEntry(definition, model, model.getProcessById(definition.getKey()));
        known.put(definitionId, entry);
        return entry;
    }

    /** For a listener of a flow, that flow. Null for an instance. */
    FlowElement element(Holder execution) {
        Call call = Call.current();
        boolean onFlow = call != null && call.isFor(execution) && call.order.has("flow");
        String id = onFlow ? call.order.path("flow").asText() : (String) execution.get("getCurrentActivityId");
        return id == null ? null : process(execution).getFlowElement(id, true);
    }

    /** The execution listener that is being called; null outside one. */
    FlowableListener listener(Holder execution) {
        Call call = Call.current();
        if (call == null || !call.order.path("do").asText().equals("executionListener")) return null;
        FlowElement element = element(execution);
        List<FlowableListener> listeners = new ArrayList<>(
            element != null ? element.getExecutionListeners() : process(execution).getExecutionListeners());
        listeners.removeIf(each
            -> !execution.get("getEventName").equals(each.getEvent())
                || !call.order.path("source").asText().equals(String.valueOf(each.getImplementation()).trim()));
        int occurrence = call.order.path("occurrence").asInt();
        return occurrence < listeners.size() ? listeners.get(occurrence) : null;
    }

    private Process process(Holder holder) {
        return of((String) holder.get("getProcessDefinitionId")).getProcess();
    }

    private static BpmnModel parse(String xml) {
        XMLInputFactory factory = XMLInputFactory.newInstance();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            return new BpmnXMLConverter().convertToBpmnModel(factory.createXMLStreamReader(new StringReader(xml)));
        } catch (XMLStreamException cause) {
            throw new FlowableException("Flowable cannot read the definition's file", cause);
        }
    }
}

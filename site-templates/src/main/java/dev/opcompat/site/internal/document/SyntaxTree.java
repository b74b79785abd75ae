package dev.opcompat.site.internal.document;

import com.vladsch.flexmark.ast.BulletList;
import com.vladsch.flexmark.ast.BulletListItem;
import com.vladsch.flexmark.ast.FencedCodeBlock;
import com.vladsch.flexmark.ast.Heading;
import com.vladsch.flexmark.ast.Paragraph;
import com.vladsch.flexmark.ast.Text;
import com.vladsch.flexmark.ext.tables.TableBlock;
import com.vladsch.flexmark.ext.tables.TableBody;
import com.vladsch.flexmark.ext.tables.TableCell;
import com.vladsch.flexmark.ext.tables.TableHead;
import com.vladsch.flexmark.ext.tables.TableRow;
import com.vladsch.flexmark.ext.tables.TableSeparator;
import com.vladsch.flexmark.util.ast.Document;
import com.vladsch.flexmark.util.ast.Node;
import com.vladsch.flexmark.util.data.DataHolder;
import com.vladsch.flexmark.util.sequence.BasedSequence;
import dev.opcompat.site.internal.document.Block.Column;
import java.util.Collections;
import java.util.List;

/**
 * Turns blocks into flexmark's nodes. The tree is built and never parsed, so no name from a model can change its shape.
 * A subclass adds what differs between Markdown and HTML.
 */
abstract class SyntaxTree {
    abstract void addLine(Line line, Node parent);

    abstract void addTable(TableBlock table, Node parent);

    abstract void addFolded(Block.Folded folded, Node parent);

    abstract void addAnchor(String id, Node parent);

    final Document document(List<Block> blocks, DataHolder options) {
        Document document = new Document(options, BasedSequence.NULL);
        addBlocks(blocks, document);
        return document;
    }

    final void addBlocks(List<Block> blocks, Node parent) {
        for (Block block : blocks) {
            if (block instanceof Block.Heading heading) {
                Heading node = added(new Heading(), parent);
                node.setLevel(heading.level());
                node.setOpeningMarker(BasedSequence.of("#".repeat(heading.level())));
                addLine(heading.line(), node);
            } else if (block instanceof Block.Paragraph paragraph) {
                Paragraph node = added(new Paragraph(), parent);
                node.setTrailingBlankLine(true);
                addLine(paragraph.line(), node);
            } else if (block instanceof Block.Bullets bullets) {
                addList(
                        bullets.items().stream()
                                .map(item -> new Block.Outline(item, List.of()))
                                .toList(),
                        parent);
            } else if (block instanceof Block.Outline outline) {
                addList(List.of(outline), parent);
            } else if (block instanceof Block.Table table) {
                addTable(table(table), parent);
            } else if (block instanceof Block.Folded folded) {
                addFolded(folded, parent);
            } else if (block instanceof Block.Python python) {
                parent.appendChild(fenced(python.code()));
            } else if (block instanceof Block.Anchor anchor) {
                addAnchor(anchor.id(), parent);
            }
        }
    }

    private static FencedCodeBlock fenced(String code) {
        BasedSequence fence = BasedSequence.of("```");
        BasedSequence text = BasedSequence.of(code);
        FencedCodeBlock block =
                new FencedCodeBlock(text, fence, BasedSequence.of("python"), text.splitListEOL(), fence);
        block.appendChild(new Text(text));
        return block;
    }

    private void addList(List<Block.Outline> items, Node parent) {
        if (items.isEmpty()) {
            return;
        }
        BulletList list = added(new BulletList(), parent);
        list.setTight(true);
        for (Block.Outline item : items) {
            BulletListItem node = added(new BulletListItem(), list);
            node.setOpeningMarker(BasedSequence.of("-"));
            addLine(item.line(), added(new Paragraph(), node));
            addList(item.children(), node);
        }
    }

    private TableBlock table(Block.Table table) {
        TableBlock node = new TableBlock();
        List<Column> columns = table.columns();
        addRow(columns.stream().map(column -> Line.of(column.title())).toList(), columns, added(new TableHead(), node));
        addRow(Collections.nCopies(columns.size(), Line.of("---")), columns, added(new TableSeparator(), node));
        TableBody body = added(new TableBody(), node);
        table.rows().forEach(row -> addRow(row, columns, body));
        return node;
    }

    private void addRow(List<Line> cells, List<Column> columns, Node section) {
        TableRow row = added(new TableRow(), section);
        for (int i = 0; i < cells.size(); i++) {
            TableCell cell = added(new TableCell(), row);
            cell.setHeader(section instanceof TableHead);
            if (columns.get(i).numeric()) {
                cell.setAlignment(TableCell.Alignment.RIGHT);
            }
            addLine(cells.get(i), cell);
        }
    }

    static <T extends Node> T added(T child, Node parent) {
        parent.appendChild(child);
        return child;
    }
}

package dev.contend.harness.format.read;

import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** The text of a table's cell without its Markdown. */
final class MarkdownCell extends AbstractVisitor {
    /** A cell has no blocks: one that starts with a hyphen is no list. */
    private static final Parser PARSER =
            Parser.builder().enabledBlockTypes(Set.of()).build();

    /** Anything else in angle brackets is likelier to be a type's argument than a tag. */
    private static final Pattern TAG = Pattern.compile("</?(?:b|strong|em|code)>|<!--.*-->");

    private final StringBuilder text = new StringBuilder();

    private MarkdownCell() {}

    static String plain(String cell) {
        var visitor = new MarkdownCell();
        PARSER.parse(cell).accept(visitor);
        return visitor.text.toString();
    }

    @Override
    public void visit(Text node) {
        text.append(node.getLiteral());
    }

    @Override
    public void visit(Code node) {
        text.append(node.getLiteral().replace("\\|", "|"));
    }

    @Override
    public void visit(HtmlInline node) {
        text.append(TAG.matcher(node.getLiteral()).matches() ? "" : node.getLiteral());
    }

    @Override
    public void visit(Emphasis node) {
        emphasised(node, node.getOpeningDelimiter());
    }

    @Override
    public void visit(StrongEmphasis node) {
        emphasised(node, node.getOpeningDelimiter());
    }

    /** Nobody stresses the middle of {@code 4*4*4}. */
    private void emphasised(Node node, String delimiter) {
        String kept = !text.isEmpty() && Character.isLetterOrDigit(text.charAt(text.length() - 1)) ? delimiter : "";
        text.append(kept);
        visitChildren(node);
        text.append(kept);
    }
}

package dev.contend.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class SubListViewTest {
    private final List<Integer> stretch = new SubListView<>(new ArrayList<>(List.of(0, 1, 2, 3)), 1, 3);

    @Test
    void showsNothingBeyondItsEnds() {
        Iterator<Integer> elements = stretch.iterator();
        assertThat(List.of(elements.next(), elements.next()))
                .containsExactly(1, 2)
                .isEqualTo(stretch);
        assertThatThrownBy(elements::next).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> stretch.get(-1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> stretch.get(2)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void cannotChangeTheData() {
        assertThatThrownBy(() -> stretch.set(0, 9)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(stretch::clear).isInstanceOf(UnsupportedOperationException.class);
    }
}

package io.github.camelcannectors.transport.soap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelcannectors.error.CannectorsException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFragmentTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            <m:Get xmlns:m="urn:x"><id>1</id></m:Get> => <Get xmlns="urn:x"><id>1</id></Get>
            <Get xmlns="urn:x"><id/></Get> => <Get xmlns="urn:x"><id xmlns="urn:x"></id></Get>
            <m:Get xmlns:m="urn:x"><id xmlns="">1</id></m:Get> => <Get xmlns="urn:x"><id xmlns="">1</id></Get>
            <a xmlns="d"><m:b xmlns:m="x"><c/></m:b></a> => <a xmlns="d"><b xmlns="x"><c xmlns="d"></c></b></a>
            <a xmlns:m="x" xmlns:i="y" xmlns:unused="z"><b i:type="m:T"/></a> => <a><b xmlns:i="y" xmlns:m="x" i:type="m:T"></b></a>
            <a soap:mustUnderstand="1"/> => <a xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/" soap:mustUnderstand="1"></a>
            <a xml:lang="fr" href="cid:1"/> => <a xml:lang="fr" href="cid:1"></a>
            <u:a/> => <a xmlns="u"></a>
            <a/> <!-- note --><b/> => <a></a> <!-- note --><b></b>
            <a><![CDATA[1 < 2 & 3]]></a> => <a>1 &lt; 2 &amp; 3</a>
            <a b="&#xA;&quot;">&amp;#xA;&#xD;é😀</a> => <a b="&#xA;&#34;">&amp;#xA;&#xD;é😀</a>
            """)
    void rewrites(String fragment, String sent) {
        assertThat(XmlFragment.rewrite("body", fragment, SoapVersion.SOAP_11)).isEqualTo(sent);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a>",
                "</a>",
                "<a></b>",
                "<a b=1/>",
                "<a>&nbsp;</a>",
                "<a>1 & 2</a>",
                "<a b='1' b='2'/>",
                "<?xml version='1.0'?><a/>",
                " <?xml version='1.0'?><a/>",
                "<!DOCTYPE a><a/>"
            })
    void refusesWhatIsMalformed(String fragment) {
        assertThatThrownBy(() -> XmlFragment.rewrite("body", fragment, SoapVersion.SOAP_11))
                .isInstanceOf(CannectorsException.class)
                .hasMessageStartingWith("body is not well-formed XML: ");
    }

    @Test
    void findsTheElementThatJoinsItsParentsNamespace() {
        assertThat(XmlFragment.joiningElement(
                        "<m:a xmlns:m='x'>{% if r %}<id n='{{ r.n }}'>{{ r }}</id>{% endif %}</m:a>"))
                .isEqualTo("id");
        assertThat(XmlFragment.joiningElement("<m:a xmlns:m='x'><m:id/><n xmlns=''/></m:a>"))
                .isNull();
        assertThat(XmlFragment.joiningElement("<a xmlns='x'><id/></a>")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "<a>%s</a>", "<a><![CDATA[%s]]></a>"})
    void keepsSurrogatePairsInLongText(String form) {
        String text = "😀x".repeat(20_000);

        assertThat(XmlFragment.rewrite("body", form.formatted(text), SoapVersion.SOAP_11)
                        .contains(text))
                .isTrue();
    }
}

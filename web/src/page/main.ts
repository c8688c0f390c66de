/** The page's one script. It defines the element `<lorraine-amiga>`. */

import { AmigaElement } from "./element";

customElements.define("lorraine-amiga", AmigaElement);
